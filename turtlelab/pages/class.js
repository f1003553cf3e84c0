"use strict";
// Sorting, searching and "show more" for the table of scores and the walls of drawings.

const AT_A_TIME = 300;
const search = document.getElementById("search");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

class Listing {
  constructor(holder) {
    this.holder = holder;
    this.items = [...holder.children];
    this.words = new Map(this.items.map((item) => [item, plain(item.dataset.find)]));
    this.more = Object.assign(document.createElement("button"), { className: "more" });
    this.more.onclick = () => this.show(this.count + AT_A_TIME);
    (holder.closest(".scrolls") || holder).after(this.more);
    this.show(AT_A_TIME);
    holder.classList.add("paged");
  }

  show(count) {
    const wanted = plain(search.value.trim());
    const found = this.items.filter((item) => this.words.get(item).includes(wanted));
    this.count = count;
    this.holder.replaceChildren(...found.slice(0, count));
    this.more.hidden = found.length <= count;
    this.more.textContent = `Show more (${found.length - count} left)`;
  }

  sortBy(column, direction) {
    const text = (row) => row.cells[column].firstChild?.textContent ?? "";
    this.items.sort((a, b) => direction * compare(text(a), text(b)));
    this.show(this.count);
  }
}

// Numbers by value, and words such as "missing" before them.
function compare(a, b) {
  const [isNumberA, isNumberB] = [a, b].map((text) => /^\d+(\.\d+)?$/.test(text));
  return isNumberA && isNumberB ? a - b : isNumberA - isNumberB || collator.compare(a, b);
}

const listings = [...document.querySelectorAll(".listed")].map((holder) => new Listing(holder));
search.parentElement.hidden = false;
search.oninput = () => listings.forEach((listing) => listing.show(AT_A_TIME));

const headings = [...document.querySelectorAll("#scores th")];
headings.forEach((heading, column) => {
  heading.firstChild.onclick = () => {
    const isAscending = heading.getAttribute("aria-sort") !== "ascending";
    headings.forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", isAscending ? "ascending" : "descending");
    listings[0].sortBy(column, isAscending ? 1 : -1);
  };
});
