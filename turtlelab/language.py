"""The language that students read, through gettext catalogues.

Mark whole sentences and fill them in afterwards: `_("Line {line} ...").format(line=3)`.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gettext import NullTranslations

LANGUAGES = ("en", "es", "fr", "ro")
LOCALE_FOLDER = os.path.join(os.path.dirname(__file__), "locale")

_language = "en"
_catalogue: NullTranslations | None = None


def use_language(language: str) -> None:
    """Speak `language`, one of `LANGUAGES`, from now on."""
    global _language, _catalogue
    _language, _catalogue = language, None
    if language != "en":
        import gettext

        _catalogue = gettext.translation("turtlelab", LOCALE_FOLDER, [language], fallback=True)


def current_language() -> str:
    return _language


def system_language() -> str:
    """Return the language of the user's locale, or English if we lack it."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    setting = next(filter(None, names), "") or _windows_language()
    wanted = (choice[:2].lower() for choice in setting.split(":"))
    return next((choice for choice in wanted if choice in LANGUAGES), "en")


def _windows_language() -> str:
    import sys

    if sys.platform != "win32":
        return ""
    import ctypes
    import locale

    return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")


def _(message: str) -> str:
    return _catalogue.gettext(message) if _catalogue and message else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if _catalogue:
        return _catalogue.ngettext(singular, plural, count)
    return singular if count == 1 else plural
