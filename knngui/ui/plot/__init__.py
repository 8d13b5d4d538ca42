"""What a view draws, as plain values: a page, its plots and their marks.

A *view* is one tab of the window. The view fills a *page* with plots and words, and puts *marks*,
such as curves and dots, on each plot. Start reading at `page.py`.
"""
