"""Runs the query that `shadowgate sql` wrote, and saves its table of counts.

shadowgate sql production shadow --dialect spark --segment region -o query.sql
spark-submit count.py query.sql ../logs/production.csv ../logs/shadow.csv counts
shadowgate counts --segment region
"""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

query, production, shadow, output = sys.argv[1:]
spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()

# Tables that are in the catalog already need no view.
spark.read.csv(production, header=True).createOrReplaceTempView("production")
spark.read.csv(shadow, header=True).createOrReplaceTempView("shadow")

spark.sql(Path(query).read_text(encoding="utf-8")).write.parquet(output)
