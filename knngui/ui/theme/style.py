"""Gives Qt's own widgets, such as buttons and menus, the colours and sizes of a theme."""

from pathlib import Path

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from knngui.ui.theme import SMALL, Theme

ICON = Path(__file__).parent / "images" / "icon.svg"
SCROLL_BAR_WIDTH = 10
"""The width of a scroll bar, in pixels at scale 1."""


def apply_theme(window: QWidget, theme: Theme) -> None:
    """Style a window, and with it its menus, dialogs and tooltips."""
    window.setPalette(_palette(theme))
    window.setStyleSheet(_style_sheet(theme))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a widget's property on which the style sheet depends, and make Qt apply it.

    Qt does not notice such a change by itself. `polish` makes it read the style sheet again.
    """
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def _palette(theme: Theme) -> QPalette:
    """Make Qt's palette, which colours whatever the style sheet does not mention.

    A colour role is one use of a colour, such as the text of buttons or the background of fields.
    """
    colours = theme.colours
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.panel), QColor(colours.panel))
    for roles, colour in (
        ((role.Base, role.HighlightedText, role.ToolTipBase), colours.paper),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), colours.ink),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.PlaceholderText,), colours.muted),
        ((role.AlternateBase,), colours.panel),
    ):
        for colour_role in roles:
            palette.setColor(colour_role, QColor(colour))
    return palette


def _style_sheet(theme: Theme) -> str:
    """Write the style sheet, which is in Qt's form of CSS. A widget's `role` picks its look.

    `role` is a property that the app sets on a widget, and `[role="note"]` selects the widgets with
    that value. `px` scales a size to the theme. In this f-string, double braces stand for the
    single braces of CSS.
    """
    colours = theme.colours
    px = theme.px
    chosen = theme.pale(colours.accent, strength=0.2)
    knob = 2 * px(8)  # The width of a slider's handle: twice its radius.
    tick = Path(__file__).parent / "images" / f"tick-{'dark' if theme.dark else 'light'}.svg"
    return f"""
    QWidget {{ font-size: {px(SMALL)}px; color: {colours.ink}; }}
    QWidget:disabled {{ color: {colours.edge}; }}
    QMainWindow, QDialog, QMenuBar, QMenu, QScrollArea, QHeaderView::section, [role="panel"] {{
        background: {colours.panel}; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {chosen}; }}
    QMenu {{ border: 1px solid {colours.edge}; padding: {px(4)}px; }}
    QToolTip {{ background: {colours.paper}; border: 1px solid {colours.edge};
        padding: {px(4)}px; }}
    [role="note"] {{ color: {colours.muted}; }}
    [role="refusal"] {{ color: {colours.alarm}; }}
    [role="name"] {{ font-weight: bold; }}
    [role="title"] {{ font-size: {px(22)}px; font-weight: bold; }}
    [role="prose"] {{ font-size: {px(19)}px; }}
    [role="question"] {{ font-size: {px(19)}px; font-weight: bold; color: {colours.accent}; }}
    QPushButton, QToolButton, QLineEdit, QSpinBox, QPlainTextEdit, QAbstractItemView {{
        background: {colours.paper}; border: 1px solid {colours.edge}; border-radius: {px(4)}px;
        selection-background-color: {colours.accent}; selection-color: {colours.paper}; }}
    QPushButton, QToolButton {{ padding: {px(4)}px {px(7)}px; }}
    QLineEdit, QSpinBox {{ padding: {px(2)}px {px(3)}px; }}
    QComboBox {{ background: {colours.paper}; padding: {px(3)}px {px(6)}px; combobox-popup: 0;
        selection-background-color: {chosen}; selection-color: {colours.ink}; }}
    QPushButton:hover, QToolButton:hover {{ border-color: {colours.accent}; }}
    QPushButton:checked, QToolButton:checked, QPushButton:pressed, QToolButton:pressed {{
        background: {chosen}; border-color: {colours.accent}; }}
    QPushButton[role="main"], QPushButton:default {{
        background: {colours.accent}; border-color: {colours.accent}; color: {colours.paper}; }}
    QPushButton:default:disabled {{ background: {colours.panel}; border-color: {colours.edge};
        color: {colours.edge}; }}
    QPushButton[role="section"] {{ background: transparent; border: 1px solid transparent;
        border-top-color: {colours.edge}; border-radius: 0; text-align: left; font-weight: bold;
        padding: {px(4)}px 0; }}
    QPushButton[role="tab"] {{ background: transparent; border: 1px solid transparent;
        font-size: {px(15)}px; padding: {px(5)}px {px(10)}px; }}
    QPushButton[extra="true"] {{ color: {colours.muted}; font-size: {px(13)}px;
        padding: {px(3)}px 0 {px(3)}px {px(22)}px; }}
    QPushButton[role="tab"]:hover {{ border-color: {colours.edge}; }}
    QPushButton[role="tab"]:checked {{ background: {colours.ink}; color: {colours.paper}; }}
    QPushButton[role="view"] {{ background: transparent; border: 1px solid transparent;
        border-bottom: {px(3)}px solid transparent; border-radius: 0;
        padding: {px(3)}px {px(10)}px; }}
    QPushButton[role="view"]:hover {{ border-bottom-color: {colours.edge}; }}
    QPushButton[role="view"]:checked {{ border-bottom-color: {colours.accent};
        color: {colours.accent}; }}
    QTabWidget::pane {{ border: 0; }}
    QTabBar::tab {{ border-bottom: {px(3)}px solid transparent; padding: {px(3)}px {px(10)}px; }}
    QTabBar::tab:selected {{ border-bottom-color: {colours.accent}; color: {colours.accent}; }}
    QFrame[holds="notice"] {{ background: {theme.pale(colours.accent, 0.3)}; }}
    QFrame[holds="refusal"] {{ background: {theme.pale(colours.alarm, 0.3)}; }}
    QPushButton[role="link"] {{ background: transparent; border: 1px solid transparent;
        font-weight: bold; text-decoration: underline; padding: 0 {px(6)}px; }}
    QCheckBox {{ spacing: {px(6)}px; border: 1px solid transparent; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(11)}px; height: {px(11)}px;
        background: {colours.paper}; border: {px(2)}px solid {colours.muted};
        border-radius: {px(3)}px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        background: {colours.accent}; border-color: {colours.accent};
        image: url("{tick.as_posix()}"); }}
    QCheckBox::indicator:disabled {{ border-color: {colours.edge}; }}
    QScrollBar {{ background: {colours.panel}; }}
    QScrollBar:vertical {{ width: {px(SCROLL_BAR_WIDTH)}px; }}
    QScrollBar:horizontal {{ height: {px(SCROLL_BAR_WIDTH)}px; }}
    QScrollBar::handle {{ background: {colours.edge}; border-radius: {px(4)}px;
        min-height: {px(20)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QSlider {{ min-height: {knob + px(4)}px; border: 1px solid transparent; }}
    QSlider::groove {{ height: 4px; background: {colours.edge}; border-radius: 2px; }}
    QSlider::handle {{ width: {knob}px; margin: {2 - knob // 2}px 0; background: {colours.accent};
        border-radius: {knob // 2}px; }}
    QSlider::handle:disabled {{ background: {colours.edge}; }}
    QPushButton:focus, QPushButton[role="tab"]:focus, QPushButton[role="section"]:focus,
    QPushButton[role="view"]:focus, QPushButton[role="link"]:focus, QToolButton:focus,
    QCheckBox:focus, QSlider:focus {{ border: 1px dashed {colours.ink}; outline: 0; }}
    QLineEdit:focus, QSpinBox:focus, QPlainTextEdit:focus, QAbstractItemView:focus {{
        border-color: {colours.accent}; }}
    QComboBox:focus {{ background: {chosen}; }}
    QLineEdit[refused="true"] {{ border-color: {colours.alarm};
        background: {theme.pale(colours.alarm, 0.15)}; }}
    """
