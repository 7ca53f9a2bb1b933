pkgdata_DATA = sample.jsonl.gz
reportdir = $(pkgdatadir)/report
dist_report_DATA = conf/report/page.html conf/report/page.css conf/report/dom.js \
	conf/report/charts.js conf/report/cases.js conf/report/verdicts.js conf/report/report.js
examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = conf/examples/adrbatch.service conf/examples/adrbatch.timer \
	conf/examples/crontab conf/examples/spark-cases.scala
dist_pkgdata_DATA = \
	conf/accurate.yaml \
	conf/base-models.tsv \
	conf/cocos.yaml \
	conf/completion.bash \
	conf/default.yaml \
	conf/fields.yaml \
	conf/settings.yaml \
	conf/shapes.yaml \
	conf/webradr.yaml
termsdir = $(pkgdatadir)/terms
dist_terms_DATA = \
	conf/terms/analytes.txt \
	conf/terms/cues.tsv \
	conf/terms/drug-classes.tsv \
	conf/terms/drugs.tsv \
	conf/terms/events.tsv \
	conf/terms/foreign-words.tsv \
	conf/terms/forums.tsv \
	conf/terms/function-words.txt \
	conf/terms/indications.tsv \
	conf/terms/keep.txt \
	conf/terms/non-reactions.txt \
	conf/terms/organs.tsv \
	conf/terms/pregnancy.txt \
	conf/terms/serious.txt \
	conf/terms/special-situations.txt \
	conf/terms/stop.txt
modelsdir = $(pkgdatadir)/models
dist_models_DATA = \
	conf/models/blstm-cocos.model \
	conf/models/blstm.model \
	conf/models/classifiers.model \
	conf/models/clusters.model \
	conf/models/coder.model \
	conf/models/crf.model \
	conf/models/encoder-calibration.model \
	conf/models/encoder.model \
	conf/models/frequencies.model \
	conf/models/indicator.model \
	conf/models/linear.model \
	conf/models/logistic-calibration.model \
	conf/models/logistic-webradr.model \
	conf/models/logistic.model \
	conf/models/meanings.model \
	conf/models/network-blstm-calibration.model \
	conf/models/network-blstm.model \
	conf/models/network-encoder-calibration.model \
	conf/models/network-encoder.model \
	conf/models/pos.model \
	conf/models/vectors.model
EXTRA_DIST += conf/labels conf/sample.jsonl conf/train-models conf/training
CLEANFILES += sample.jsonl.gz

sample.jsonl.gz: conf/sample.jsonl
	$(AM_V_GEN)gzip -n <'$(srcdir)/conf/sample.jsonl' >$@
