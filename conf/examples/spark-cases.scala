// Sends dumps through the installed filters on a Spark cluster, a task to a dump. Every worker needs
// adrpipe on its PATH, and the dumps under the same paths. adrpipe-surveillance(7) shows the command.
try {
  val dumps = scala.io.Source.fromFile(sc.getConf.get("spark.adrpipe.dumps"), "UTF-8").getLines.toSeq
  // Status 3 is a damaged dump, whose other posts still count. Any other fails the task.
  val script = """set -o pipefail; IFS= read -r dump
    { twtok -- "$dump" || [ $? = 3 ]; } | adrfilter | adrner | adrrel"""

  sc.hadoopConfiguration.set("fs.permissions.umask-mode", "077")
  sc.parallelize(dumps, dumps.size)
    .pipe(Seq("bash", "-c", script), encoding = "UTF-8")
    .saveAsTextFile(sc.getConf.get("spark.adrpipe.out"), classOf[org.apache.hadoop.io.compress.GzipCodec])
  sys.exit(0)
} catch {
  case failure: Exception =>
    System.err.println(failure)
    sys.exit(1)
}
