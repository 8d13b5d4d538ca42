"""Tables as people really save them, turned into a `Dataset`.

A text, a workbook or an ARFF file gives `Rows`. Their layout gives a `Table`, with a profile of
each column. A `Choice` of its columns is parsed into a `Reading`: the dataset, and notes on it.
"""
