"""Dresses Qt's own widgets in a theme."""

from pathlib import Path

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QWidget

from knngui.ui.theme import SMALL, Theme

ICON = Path(__file__).parent / "images" / "icon.svg"
SCROLL_BAR_WIDTH = 10


def apply_theme(window: QWidget, theme: Theme) -> None:
    """Style a window, and with it its menus, dialogs and tooltips."""
    window.setPalette(_palette(theme))
    window.setStyleSheet(_sheet(theme))


def restyle(widget: QWidget, name: str, value: object) -> None:
    """Set a property on which the style sheet depends."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)


def _palette(theme: Theme) -> QPalette:
    c, role = theme.colours, QPalette.ColorRole
    palette = QPalette(QColor(c.panel), QColor(c.panel))
    for roles, colour in (
        ((role.Base, role.HighlightedText, role.ToolTipBase), c.paper),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), c.ink),
        ((role.Highlight, role.Accent), c.accent),
        ((role.PlaceholderText,), c.muted),
        ((role.AlternateBase,), c.panel),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _sheet(theme: Theme) -> str:
    c, px = theme.colours, theme.px
    chosen, knob = theme.pale(c.accent, 0.2), 2 * px(8)
    tick = Path(__file__).parent / "images" / f"tick-{'dark' if theme.dark else 'light'}.svg"
    return f"""
    QWidget {{ font-size: {px(SMALL)}px; color: {c.ink}; }}
    QWidget:disabled {{ color: {c.edge}; }}
    QMainWindow, QDialog, QMenuBar, QMenu, QScrollArea, QHeaderView::section, [role="panel"] {{
        background: {c.panel}; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {chosen}; }}
    QMenu {{ border: 1px solid {c.edge}; padding: {px(4)}px; }}
    QToolTip {{ background: {c.paper}; border: 1px solid {c.edge}; padding: {px(4)}px; }}
    [role="note"] {{ color: {c.muted}; }}
    [role="refusal"] {{ color: {c.alarm}; }}
    [role="name"] {{ font-weight: bold; }}
    [role="title"] {{ font-size: {px(22)}px; font-weight: bold; }}
    [role="prose"] {{ font-size: {px(19)}px; }}
    [role="question"] {{ font-size: {px(19)}px; font-weight: bold; color: {c.accent}; }}
    QPushButton, QToolButton, QLineEdit, QSpinBox, QPlainTextEdit, QAbstractItemView {{
        background: {c.paper}; border: 1px solid {c.edge}; border-radius: {px(4)}px;
        selection-background-color: {c.accent}; selection-color: {c.paper}; }}
    QPushButton, QToolButton {{ padding: {px(4)}px {px(7)}px; }}
    QLineEdit, QSpinBox {{ padding: {px(2)}px {px(3)}px; }}
    QComboBox {{ background: {c.paper}; padding: {px(3)}px {px(6)}px; combobox-popup: 0;
        selection-background-color: {chosen}; selection-color: {c.ink}; }}
    QPushButton:hover, QToolButton:hover {{ border-color: {c.accent}; }}
    QPushButton:checked, QToolButton:checked, QPushButton:pressed, QToolButton:pressed {{
        background: {chosen}; border-color: {c.accent}; }}
    QPushButton[role="main"], QPushButton:default {{
        background: {c.accent}; border-color: {c.accent}; color: {c.paper}; }}
    QPushButton:default:disabled {{ background: {c.panel}; border-color: {c.edge};
        color: {c.edge}; }}
    QPushButton[role="section"] {{ background: transparent; border: 1px solid transparent;
        border-top-color: {c.edge}; border-radius: 0; text-align: left; font-weight: bold;
        padding: {px(4)}px 0; }}
    QPushButton[role="tab"] {{ background: transparent; border: 1px solid transparent;
        font-size: {px(15)}px; padding: {px(5)}px {px(10)}px; }}
    QPushButton[extra="true"] {{ color: {c.muted}; font-size: {px(13)}px;
        padding: {px(3)}px 0 {px(3)}px {px(22)}px; }}
    QPushButton[role="tab"]:hover {{ border-color: {c.edge}; }}
    QPushButton[role="tab"]:checked {{ background: {c.ink}; color: {c.paper}; }}
    QPushButton[role="view"] {{ background: transparent; border: 1px solid transparent;
        border-bottom: {px(3)}px solid transparent; border-radius: 0;
        padding: {px(3)}px {px(10)}px; }}
    QPushButton[role="view"]:hover {{ border-bottom-color: {c.edge}; }}
    QPushButton[role="view"]:checked {{ border-bottom-color: {c.accent}; color: {c.accent}; }}
    QTabWidget::pane {{ border: 0; }}
    QTabBar::tab {{ border-bottom: {px(3)}px solid transparent; padding: {px(3)}px {px(10)}px; }}
    QTabBar::tab:selected {{ border-bottom-color: {c.accent}; color: {c.accent}; }}
    QFrame[holds="notice"] {{ background: {theme.pale(c.accent, 0.3)}; }}
    QFrame[holds="refusal"] {{ background: {theme.pale(c.alarm, 0.3)}; }}
    QPushButton[role="link"] {{ background: transparent; border: 1px solid transparent;
        font-weight: bold; text-decoration: underline; padding: 0 {px(6)}px; }}
    QCheckBox {{ spacing: {px(6)}px; border: 1px solid transparent; }}
    QCheckBox::indicator, QAbstractItemView::indicator {{ width: {px(11)}px; height: {px(11)}px;
        background: {c.paper}; border: {px(2)}px solid {c.muted}; border-radius: {px(3)}px; }}
    QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {{
        background: {c.accent}; border-color: {c.accent}; image: url("{tick.as_posix()}"); }}
    QCheckBox::indicator:disabled {{ border-color: {c.edge}; }}
    QScrollBar {{ background: {c.panel}; }}
    QScrollBar:vertical {{ width: {px(SCROLL_BAR_WIDTH)}px; }}
    QScrollBar:horizontal {{ height: {px(SCROLL_BAR_WIDTH)}px; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: {px(4)}px; min-height: {px(20)}px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QSlider {{ min-height: {knob + px(4)}px; border: 1px solid transparent; }}
    QSlider::groove {{ height: 4px; background: {c.edge}; border-radius: 2px; }}
    QSlider::handle {{ width: {knob}px; margin: {2 - knob // 2}px 0; background: {c.accent};
        border-radius: {knob // 2}px; }}
    QSlider::handle:disabled {{ background: {c.edge}; }}
    QPushButton:focus, QPushButton[role="tab"]:focus, QPushButton[role="section"]:focus,
    QPushButton[role="view"]:focus, QPushButton[role="link"]:focus, QToolButton:focus,
    QCheckBox:focus, QSlider:focus {{ border: 1px dashed {c.ink}; outline: 0; }}
    QLineEdit:focus, QSpinBox:focus, QPlainTextEdit:focus, QAbstractItemView:focus {{
        border-color: {c.accent}; }}
    QComboBox:focus {{ background: {chosen}; }}
    QLineEdit[refused="true"] {{ border-color: {c.alarm};
        background: {theme.pale(c.alarm, 0.15)}; }}
    """
