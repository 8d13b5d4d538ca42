"""Takes only Arrow's CSV reader. The usual hook adds its cloud storage, headers and tests too."""

# What its compiled modules import.
hiddenimports = ["pyarrow.vendored.version", "pyarrow.util", "decimal", "uuid", "queue"]
excludedimports = [f"pyarrow.{part}" for part in ("fs", "compute", "parquet", "dataset", "flight")]
