"""The header's list of the keys that no button shows."""

from claimdesk_console.web.pieces.html import Html, tag

_KEYS = (
    (("[", "]"), "Previous page, next page"),
    (("J", "K"), "Next row, previous row"),
    (("↑", "↓"), "Scroll the item and its diff"),
    (("Space",), "Tick the row, in a batch"),
    (("/",), "Search"),
    (("O",), "Write the note, reason or answer"),
    (("Esc",), "Leave a field, so that keys act again"),
    (("1–9",), "Pick a claim by its number"),
)


def keys_menu() -> Html:
    rows = ((tag("dt", (tag("kbd", key) for key in keys)), tag("dd", does)) for keys, does in _KEYS)
    return tag(
        "details.menu.keys",
        tag("summary", "Keys", tag("kbd", "?"), data_key="?"),
        tag("div", tag("dl", rows), tag("p.note", "Every other key is shown on its button.")),
    )
