"""Runs a query on Spark, and saves its result as Parquet."""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
spark.sql(Path(sys.argv[1]).read_text(encoding="utf-8")).write.parquet(sys.argv[2])
