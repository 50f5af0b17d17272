"""Solutions for MiniWoB++ pages, by name.

They know only the instruction and the text on screen. The pages label few of their controls, so CSS
selectors say where to look, but never pick out the answer.
"""

from collections.abc import Callable

from gui_gym import Screen
from gui_gym.apps import Moves
from gui_gym.tasks.benchmarks.miniwob.oracles import apps, clicking, dragging, text, widgets

ORACLES: dict[str, Callable[[Screen], Moves]] = {
    "book-flight": apps.book_flight,
    "choose-date": widgets.choose_date,
    "choose-list": widgets.choose_list,
    "click-button": clicking.click_button,
    "click-checkboxes": clicking.click_checkboxes,
    "click-collapsible-2": clicking.click_link_in_sections,
    "click-dialog-2": clicking.click_dialog_button,
    "click-link": clicking.click_link,
    "click-menu": clicking.click_menu,
    "click-option": clicking.click_option,
    "click-scroll-list": widgets.click_scroll_list,
    "click-tab-2": clicking.click_link_in_tabs,
    "copy-paste": text.copy_paste,
    "drag-box": dragging.drag_box,
    "drag-sort-numbers": dragging.sort_numbers,
    "email-inbox": apps.email_inbox,
    "enter-date": widgets.enter_date,
    "enter-password": text.enter_password,
    "enter-text": text.enter_text,
    "highlight-text": dragging.highlight_text,
    "login-user-popup": apps.log_in_past_popup,
    "navigate-tree": clicking.navigate_tree,
    "read-table": text.read_table,
    "scroll-text-2": widgets.scroll_text,
    "search-engine": apps.search_engine,
    "simple-arithmetic": text.simple_arithmetic,
    "use-autocomplete": widgets.use_autocomplete,
    "use-slider": widgets.use_slider,
    "use-spinner": widgets.use_spinner,
}
