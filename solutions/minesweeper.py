"""A minesweeper board, with the names of the French NSI exam."""


def voisinage(n, ligne, colonne):
    """Return the (row, column) pairs around a cell of an n by n grid."""
    voisins = []
    for row in range(ligne - 1, ligne + 2):
        for column in range(colonne - 1, colonne + 2):
            on_grid = 0 <= row < n and 0 <= column < n
            if on_grid and (row, column) != (ligne, colonne):
                voisins.append((row, column))
    return voisins


def incremente_voisins(grille, ligne, colonne):
    """Add 1 to each neighbour of the cell that is not a bomb, in `grille` itself."""
    for row, column in voisinage(len(grille), ligne, colonne):
        if grille[row][column] != -1:
            grille[row][column] += 1


def genere_grille(bombes):
    """Return a new grid: -1 for each bomb, else the number of bombs around."""
    n = len(bombes)
    grille = [[0] * n for _ in range(n)]
    for ligne, colonne in bombes:
        if ligne not in range(n) or colonne not in range(n):
            raise ValueError(f"the bomb ({ligne}, {colonne}) is off the grid")
        if grille[ligne][colonne] == -1:
            raise ValueError(f"the bomb ({ligne}, {colonne}) is repeated")
        grille[ligne][colonne] = -1
        incremente_voisins(grille, ligne, colonne)
    return grille
