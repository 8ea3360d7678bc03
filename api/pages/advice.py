"""What the pages advise after an error or a problem in a file, by its code."""

ADVICE = {
    "already_tied": "If that author is someone else, open the listed person and say so first.",
    "busy": "Nothing was changed.",
    "contradiction": "Undo the earlier correction in the history, or overrule it.",
    "empty_staff_list": "Check that it is the right file.",
    "graph_changing": "If that lasts, resolve again under Files.",
    "id_clash": "Remove the file that brought the other paper, or import this one with the command's --source.",
    "no_staff_list": "Add one under Files.",
    "not_corrections": "Use a file of corrections from Downloads.",
    "nothing_read": "Export the papers again as CSV, RIS or plain text. A list of people goes under Staff list.",
    "one_author": "To keep one person together, confirm them.",
    "outdated": "Nothing was changed. Look again, and repeat the correction if it still holds.",
    "poorer_copy": "To replace such records, remove the file that brought them and add this one again.",
    "same_author": "To take papers away from a person, select them and split them off.",
    "unknown_author": "Search for the name.",
    "unknown_paper": "Search for the title.",
    "unresolved": "Resolve first, under Files.",
}
