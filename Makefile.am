AM_CPPFLAGS = -D_GNU_SOURCE -DPKGDATADIR='"$(pkgdatadir)"' \
	-I$(srcdir)/common -I$(srcdir)/filters
# Fused multiply-adds would make scores depend on the processor.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -ftree-vectorize -fno-math-errno \
	-fno-trapping-math -Wall -Wextra -Wshadow -Wconversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla $(ADR_CFLAGS)
ARFLAGS = cr
LDADD = libadr.a $(YAML_LIBS) $(UTF8PROC_LIBS) $(ISAL_LIBS)

noinst_LIBRARIES = libadr.a
libadr_a_SOURCES = \
	common/base/arena.c common/base/arena.h \
	common/base/buffer.c common/base/buffer.h \
	common/base/error.c common/base/error.h \
	common/base/files.c common/base/files.h \
	common/base/hash.h \
	common/base/map.c common/base/map.h \
	common/base/progress.c common/base/progress.h \
	common/base/str.c common/base/str.h \
	common/cli/cli.c common/cli/cli.h \
	common/cli/options.c common/cli/options.h \
	common/config/config.c common/config/config.h \
	common/config/digest.c \
	common/config/profile.c \
	common/config/settings.c common/config/settings.h \
	common/config/yaml.c common/config/yaml.h \
	common/encoder/adapter.c common/encoder/adapter.h \
	common/encoder/base.c common/encoder/base.h \
	common/encoder/bpe.c \
	common/encoder/lessons.c \
	common/encoder/phrases.c common/encoder/phrases.h \
	common/encoder/reader.c common/encoder/reader.h \
	common/encoder/rendering.c \
	common/encoder/safetensors.c common/encoder/safetensors.h \
	common/encoder/steps.c common/encoder/steps.h \
	common/encoder/subwords.h \
	common/encoder/transformer.c common/encoder/transformer.h \
	common/encoder/tuning.c common/encoder/tuning.h \
	common/encoder/weights.c \
	common/encoder/wordpiece.c \
	common/json/leap.c common/json/leap.h \
	common/json/reader.c common/json/reader.h \
	common/json/values.c \
	common/json/writer.c common/json/writer.h \
	common/math/fisher.c common/math/fisher.h \
	common/math/fit.c common/math/fit.h \
	common/math/kernels.c common/math/kernels.h \
	common/math/kmeans.c common/math/kmeans.h \
	common/math/layer.c common/math/layer.h \
	common/math/logistic.c common/math/logistic.h \
	common/math/matrix.c common/math/matrix.h \
	common/math/simd.h \
	common/math/threshold.c common/math/threshold.h \
	common/model/clusters.c common/model/clusters.h \
	common/model/model.c common/model/model.h \
	common/model/shelf.c common/model/shelf.h \
	common/model/table.c common/model/table.h \
	common/model/vectors.c common/model/vectors.h \
	common/record/corpus.c common/record/corpus.h \
	common/record/findings.c common/record/findings.h \
	common/record/marks.c \
	common/record/pairs.c common/record/pairs.h \
	common/record/post.c common/record/post.h \
	common/record/visit.c common/record/visit.h \
	common/signal/census.c common/signal/census.h \
	common/signal/key.h \
	common/signal/known.c common/signal/known.h \
	common/signal/measures.c common/signal/measures.h \
	common/signal/periods.c common/signal/periods.h \
	common/stage/run.h \
	common/stage/stage.c common/stage/stage.h \
	common/stage/training.c \
	common/stream/chunks.c common/stream/chunks.h \
	common/stream/codec.c common/stream/codec.h \
	common/stream/document.c common/stream/document.h \
	common/stream/encoding.c \
	common/stream/input.c common/stream/input.h \
	common/stream/stream.c common/stream/stream.h \
	common/stream/tally.c common/stream/tally.h \
	common/tagging/lexicon.c common/tagging/lexicon.h \
	common/tagging/tagging.c common/tagging/tagging.h \
	common/terms/cues.c common/terms/cues.h \
	common/terms/dictionary.c common/terms/dictionary.h \
	common/terms/drugs.c common/terms/drugs.h \
	common/terms/events.c common/terms/events.h \
	common/terms/frequencies.c common/terms/frequencies.h \
	common/terms/indications.c common/terms/indications.h \
	common/terms/mentions.c \
	common/terms/names.c common/terms/names.h \
	common/terms/phrases.c common/terms/phrases.h \
	common/terms/spelling.c common/terms/spelling.h \
	common/terms/substances.c common/terms/substances.h \
	common/terms/tsv.c common/terms/tsv.h \
	common/text/csv.c common/text/csv.h \
	common/text/masking.c common/text/masking.h \
	common/text/ngrams.c common/text/ngrams.h \
	common/text/passages.c common/text/passages.h \
	common/text/spreadsheet.c common/text/spreadsheet.h \
	common/text/tokens.c common/text/tokens.h \
	common/text/utf8.c common/text/utf8.h \
	common/text/words.c common/text/words.h

bin_PROGRAMS = bin/twtok bin/adrfilter bin/adrner bin/adrrel bin/adreval bin/adrvec \
	bin/adrconv bin/adrdict bin/adruniq bin/adrsignal bin/adrreport

bin_twtok_LDADD = $(LDADD) $(ARCHIVE_LIBS) $(BZIP2_LIBS) $(LZMA_LIBS) $(ZSTD_LIBS)
bin_twtok_SOURCES = \
	filters/twtok/archives.c filters/twtok/archives.h \
	filters/twtok/codecs.c filters/twtok/codecs.h \
	filters/twtok/dates.c filters/twtok/dates.h \
	filters/twtok/draft.c filters/twtok/draft.h \
	filters/twtok/dumps.c filters/twtok/dumps.h \
	filters/twtok/escapes.c filters/twtok/escapes.h \
	filters/twtok/headers.c filters/twtok/headers.h \
	filters/twtok/main.c \
	filters/twtok/markers.c filters/twtok/markers.h \
	filters/twtok/objects.c filters/twtok/objects.h \
	filters/twtok/paths.c filters/twtok/paths.h \
	filters/twtok/shapes.c filters/twtok/shapes.h \
	filters/twtok/survey.c filters/twtok/survey.h \
	filters/twtok/tables.c filters/twtok/tables.h \
	filters/twtok/values.c filters/twtok/values.h

bin_adrfilter_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS)
bin_adrfilter_SOURCES = \
	filters/adrfilter/encoder.c \
	filters/adrfilter/engine.h \
	filters/adrfilter/indicator.c \
	filters/adrfilter/linear.c \
	filters/adrfilter/main.c

bin_adrner_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS) $(LBFGS_LIBS) $(STEMMER_LIBS)
bin_adrner_SOURCES = \
	filters/adrner/blstm/gradient.c filters/adrner/blstm/gradient.h \
	filters/adrner/blstm/inputs.c filters/adrner/blstm/inputs.h \
	filters/adrner/blstm/model.c filters/adrner/blstm/model.h \
	filters/adrner/blstm/network.c filters/adrner/blstm/network.h \
	filters/adrner/blstm/subwords.c filters/adrner/blstm/subwords.h \
	filters/adrner/blstm/tagger.c filters/adrner/blstm/tagger.h \
	filters/adrner/blstm/training.c \
	filters/adrner/classifiers.c \
	filters/adrner/coder/coder.c filters/adrner/coder/coder.h \
	filters/adrner/coder/course.c filters/adrner/coder/course.h \
	filters/adrner/coder/encoder_meanings.c \
	filters/adrner/coder/encoder_training.c \
	filters/adrner/coder/meanings.h \
	filters/adrner/coder/word_meanings.c \
	filters/adrner/coder/word_training.c \
	filters/adrner/crf/chain.c filters/adrner/crf/chain.h \
	filters/adrner/crf/events.c \
	filters/adrner/crf/fitting.c filters/adrner/crf/fitting.h \
	filters/adrner/crf/labeller.c filters/adrner/crf/labeller.h \
	filters/adrner/crf/pos.c \
	filters/adrner/dictionary.c \
	filters/adrner/encoder.c \
	filters/adrner/engine.h \
	filters/adrner/lexicon.c \
	filters/adrner/main.c

bin_adrrel_LDADD = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS)
bin_adrrel_SOURCES = \
	filters/adrrel/all_pairs.c \
	filters/adrrel/calibration.c filters/adrrel/calibration.h \
	filters/adrrel/encoder.c \
	filters/adrrel/engine.h \
	filters/adrrel/features.c filters/adrrel/features.h \
	filters/adrrel/logistic.c filters/adrrel/logistic.h \
	filters/adrrel/main.c \
	filters/adrrel/priors.c filters/adrrel/priors.h \
	filters/adrrel/training.c

bin_adreval_SOURCES = \
	filters/adreval/answer.c filters/adreval/answer.h \
	filters/adreval/items.c \
	filters/adreval/join.c filters/adreval/join.h \
	filters/adreval/levels.c filters/adreval/levels.h \
	filters/adreval/losses.c \
	filters/adreval/main.c \
	filters/adreval/matching.c filters/adreval/matching.h \
	filters/adreval/reports.h \
	filters/adreval/rows.c filters/adreval/rows.h \
	filters/adreval/rules.c \
	filters/adreval/runs.c \
	filters/adreval/scores.c \
	filters/adreval/statistics.c filters/adreval/statistics.h \
	filters/adreval/sweep.c

bin_adrvec_LDADD = $(LDADD) $(BLIS_LIBS)
bin_adrvec_SOURCES = \
	filters/adrvec/import.c filters/adrvec/import.h \
	filters/adrvec/main.c \
	filters/adrvec/text.c filters/adrvec/text.h

bin_adrconv_SOURCES = \
	filters/adrconv/annotated.c \
	filters/adrconv/brat_reader.c \
	filters/adrconv/brat_writer.c \
	filters/adrconv/conll.c \
	filters/adrconv/formats.h \
	filters/adrconv/main.c \
	filters/adrconv/smm4h.c

bin_adrdict_SOURCES = \
	filters/adrdict/main.c \
	filters/adrdict/meddra.c \
	filters/adrdict/release.c filters/adrdict/release.h \
	filters/adrdict/rxnorm.c \
	filters/adrdict/whodrug.c \
	filters/adrdict/writer.c

bin_adruniq_LDADD = $(LDADD) $(NETTLE_LIBS)
bin_adruniq_SOURCES = \
	filters/adruniq/deleted.c filters/adruniq/deleted.h \
	filters/adruniq/fingerprint.c filters/adruniq/fingerprint.h \
	filters/adruniq/groups.c filters/adruniq/groups.h \
	filters/adruniq/list.c filters/adruniq/list.h \
	filters/adruniq/main.c \
	filters/adruniq/traces.c filters/adruniq/traces.h

bin_adrsignal_SOURCES = \
	filters/adrsignal/main.c

bin_adrreport_SOURCES = \
	filters/adrreport/cases.c filters/adrreport/cases.h \
	filters/adrreport/gold.c \
	filters/adrreport/listing.c \
	filters/adrreport/main.c \
	filters/adrreport/page.c \
	filters/adrreport/report.h \
	filters/adrreport/seals.c filters/adrreport/seals.h \
	filters/adrreport/verdicts.c filters/adrreport/verdicts.h

bin_SCRIPTS = bin/adrablate bin/adrbatch bin/adrfetch
SCRIPT = $(MKDIR_P) bin && sed 's/[@]VERSION@/$(VERSION)/; s|[@]PKGDATADIR@|$(pkgdatadir)|' >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@

bin/adrablate: filters/adrablate/adrablate.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/filters/adrablate/adrablate.sh'

bin/adrbatch: filters/adrbatch/adrbatch.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/filters/adrbatch/adrbatch.sh'

bin/adrfetch: filters/adrfetch/adrfetch.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/filters/adrfetch/adrfetch.sh'

pkgdata_DATA = sample.jsonl.gz
reportdir = $(pkgdatadir)/report
dist_report_DATA = conf/report/page.html conf/report/page.css conf/report/dom.js \
	conf/report/charts.js conf/report/report.js
examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = conf/examples/adrbatch.service conf/examples/adrbatch.timer \
	conf/examples/crontab conf/examples/spark-cases.scala
dist_pkgdata_DATA = conf/base-models.tsv conf/accurate.yaml \
	conf/cocos.yaml conf/default.yaml conf/shapes.yaml conf/webradr.yaml
termsdir = $(pkgdatadir)/terms
dist_terms_DATA = \
	conf/terms/cues.tsv \
	conf/terms/drug-classes.tsv \
	conf/terms/drugs.tsv \
	conf/terms/events.tsv \
	conf/terms/function-words.txt \
	conf/terms/indications.tsv \
	conf/terms/keep.txt \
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
	conf/models/pos.model \
	conf/models/vectors.model
dist_man_MANS = \
	man/adrablate.1 \
	man/adrbatch.1 \
	man/adrconv.1 \
	man/adrdict.1 \
	man/adreval.1 \
	man/adrfetch.1 \
	man/adrfilter.1 \
	man/adrner.1 \
	man/adrpipe-config.5 \
	man/adrpipe-encoder.7 \
	man/adrpipe-figures.7 \
	man/adrpipe-models.7 \
	man/adrpipe-records.5 \
	man/adrpipe-surveillance.7 \
	man/adrpipe-tuning.7 \
	man/adrpipe.7 \
	man/adrrel.1 \
	man/adrreport.1 \
	man/adrsignal.1 \
	man/adruniq.1 \
	man/adrvec.1 \
	man/twtok.1


sample.jsonl.gz: conf/sample.jsonl
	$(AM_V_GEN)gzip -n <'$(srcdir)/conf/sample.jsonl' >$@

# Programs look for their data in ../share/adrpipe, in the build tree as when installed.
all-local:
	@test share/adrpipe -ef '$(srcdir)/conf' || \
		{ $(MKDIR_P) share && rm -f share/adrpipe && $(LN_S) '$(abs_srcdir)/conf' share/adrpipe; }

# bash-completion looks for a file with the command's name.
completionsdir = $(datadir)/bash-completion/completions
dist_pkgdata_DATA += conf/completion.bash

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completionsdir)'
	for name in $(bin_PROGRAMS) $(bin_SCRIPTS); do \
		$(INSTALL_DATA) '$(srcdir)/conf/completion.bash' '$(DESTDIR)$(completionsdir)'/$${name#bin/} || exit; \
	done

uninstall-local:
	for name in $(bin_PROGRAMS) $(bin_SCRIPTS); do rm -f '$(DESTDIR)$(completionsdir)'/$${name#bin/}; done

CLEANFILES = $(bin_SCRIPTS) sample.jsonl.gz cases.jsonl share/adrpipe

clean-local:
	rm -rf tiny-encoders

# The folder of openly licensed data that adrpipe-models(7) describes.
OPEN = $(abs_srcdir)/../shared
WITH_PATH = PATH='$(abs_builddir)/bin':"$$PATH"
TRAIN = $(WITH_PATH) '$(srcdir)/conf/train-models' '$(CORPORA)' '$(OPEN)' models-work

# Each model is trained on the output of those before it.
MODEL_TARGETS = model-frequencies model-vectors model-indicator model-classifiers model-pos model-crf \
	model-blstm-cocos model-coder model-encoder model-meanings model-linear \
	model-blstm

models: all
	$(TRAIN) $(MODEL_TARGETS:model-%=%)

$(MODEL_TARGETS): all
	$(TRAIN) $(@:model-%=%)

reproduce: all
	$(WITH_PATH) '$(srcdir)/tests/bench/reproduce' '$(CORPORA)' '$(OPEN)' reproduce-work

bench: all tests/bin/probe
	$(WITH_PATH):tests/bin '$(srcdir)/tests/bench/run' '$(CORPORA)' '$(OPEN)' bench-work $(BENCHMARKS)

SPLIT = test
PROFILES = webradr cocos default accurate

accuracy: all
	$(WITH_PATH) '$(srcdir)/tests/bench/accuracy' '$(CORPORA)' '$(OPEN)' accuracy-work $(SPLIT) $(PROFILES)

FUZZ_SECONDS = 600

fuzz: all
	$(WITH_PATH) '$(srcdir)/tests/fuzz/run' fuzz-work $(FUZZ_SECONDS)

.PHONY: models $(MODEL_TARGETS) reproduce bench accuracy fuzz

check_PROGRAMS = $(UNIT_TESTS) tests/bin/make-encoder tests/bin/probe
UNIT_TESTS = tests/bin/blstm tests/bin/crf tests/bin/encoder tests/bin/json tests/bin/math tests/bin/model tests/bin/text
UNIT_LIBS = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS) -lcmocka
tests_bin_blstm_SOURCES = tests/unit/blstm.c filters/adrner/blstm/gradient.c \
	filters/adrner/blstm/inputs.c filters/adrner/blstm/network.c filters/adrner/blstm/subwords.c \
	filters/adrner/blstm/tagger.c
tests_bin_blstm_LDADD = $(UNIT_LIBS)
tests_bin_crf_SOURCES = tests/unit/crf.c filters/adrner/crf/chain.c filters/adrner/crf/fitting.c
tests_bin_crf_LDADD = $(UNIT_LIBS) $(LBFGS_LIBS)
tests_bin_encoder_SOURCES = tests/unit/encoder.c tests/unit/tiny_encoder.c tests/unit/tiny_encoder.h
tests_bin_encoder_LDADD = $(UNIT_LIBS)
tests_bin_make_encoder_SOURCES = tests/unit/make_encoder.c tests/unit/tiny_encoder.c
tests_bin_probe_SOURCES = tests/unit/probe.c
tests_bin_probe_LDADD = $(LDADD) $(BLIS_LIBS)
tests_bin_json_SOURCES = tests/unit/json.c
tests_bin_json_LDADD = $(UNIT_LIBS)
tests_bin_math_SOURCES = tests/unit/math.c
tests_bin_math_LDADD = $(UNIT_LIBS)
tests_bin_model_SOURCES = tests/unit/model.c
tests_bin_model_LDADD = $(UNIT_LIBS)
tests_bin_text_SOURCES = tests/unit/text.c
tests_bin_text_LDADD = $(UNIT_LIBS)

check-local: $(check_PROGRAMS)
	'$(srcdir)/tests/run' $(UNIT_TESTS)

AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror
EXTRA_DIST = README.md NEWS quickstart build-aux/need-packages conf/sample.jsonl conf/train-models \
	filters/adrablate/adrablate.sh filters/adrbatch/adrbatch.sh filters/adrfetch/adrfetch.sh \
	conf/training tests/run tests/unit/unit.h tests/cli tests/bench tests/fixtures tests/fuzz tests/spark
