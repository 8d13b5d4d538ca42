"""Tables as people really save them, turned into labelled points.

text, workbook -> rows -> layout -> table -> choice -> reading
"""
