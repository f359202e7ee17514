"""For each folder, runs query.sql on its *.jsonl files, and saves the result as Parquet and CSV."""

import sys
from pathlib import Path

from pyspark.sql import SparkSession

spark = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
for folder in map(Path, sys.argv[1:]):
    for log in folder.glob("*.jsonl"):
        spark.read.json(str(log)).repartition(4).createOrReplaceTempView(log.stem)
    counts = spark.sql((folder / "query.sql").read_text(encoding="utf-8")).localCheckpoint()
    counts.write.parquet(str(folder / "parquet"))
    counts.repartition(3).write.csv(str(folder / "csv"), header=True)

executors = spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()
print("executors", len(executors) - 1)
