check_PROGRAMS = $(UNIT_TESTS) tests/bin/make-encoder tests/bin/probe
UNIT_TESTS = tests/bin/blstm tests/bin/crf tests/bin/encoder tests/bin/json tests/bin/math tests/bin/model tests/bin/text
UNIT_LIBS = $(LDADD) $(LINEAR_LIBS) $(BLIS_LIBS) -lcmocka
tests_bin_blstm_SOURCES = tests/unit/blstm.c filters/adrner/blstm/gradient.c \
	filters/adrner/blstm/inputs.c filters/adrner/blstm/weights.c \
	filters/adrner/blstm/tagger.c
tests_bin_blstm_LDADD = $(UNIT_LIBS)
tests_bin_crf_SOURCES = tests/unit/crf.c filters/adrner/crf/chain.c filters/adrner/crf/fitting.c
tests_bin_crf_LDADD = $(UNIT_LIBS) $(LBFGS_LIBS)
tests_bin_encoder_SOURCES = tests/unit/encoder.c tests/unit/tiny_encoder.c tests/unit/tiny_encoder.h
tests_bin_encoder_LDADD = $(UNIT_LIBS)
tests_bin_make_encoder_SOURCES = tests/unit/make_encoder.c tests/unit/tiny_encoder.c
tests_bin_probe_SOURCES = tests/unit/probe.c
tests_bin_probe_LDADD = $(LDADD) $(BLIS_LIBS)
UNIT_TESTS += tests/bin/gzip
tests_bin_gzip_SOURCES = tests/unit/gzip.c
tests_bin_gzip_LDADD = $(UNIT_LIBS)
check_PROGRAMS += tests/bin/flaky-server
tests_bin_flaky_server_SOURCES = tests/unit/flaky_server.c
UNIT_TESTS += tests/bin/base
tests_bin_base_SOURCES = tests/unit/base.c tests/unit/tiny_encoder.c
tests_bin_base_LDADD = $(UNIT_LIBS)
tests_bin_json_SOURCES = tests/unit/json.c
tests_bin_json_LDADD = $(UNIT_LIBS)
tests_bin_math_SOURCES = tests/unit/math.c filters/adrfilter/fisher.c
tests_bin_math_LDADD = $(UNIT_LIBS)
tests_bin_model_SOURCES = tests/unit/model.c
tests_bin_model_LDADD = $(UNIT_LIBS)
UNIT_TESTS += tests/bin/kernels
tests_bin_kernels_SOURCES = tests/unit/kernels.c
tests_bin_kernels_LDADD = $(UNIT_LIBS)
UNIT_TESTS += tests/bin/network
tests_bin_network_SOURCES = tests/unit/network.c tests/unit/tiny_encoder.c
tests_bin_network_LDADD = $(UNIT_LIBS)
tests_bin_text_SOURCES = tests/unit/text.c
tests_bin_text_LDADD = $(UNIT_LIBS)

check-local: $(check_PROGRAMS)
	'$(srcdir)/tests/run' $(UNIT_TESTS)

EXTRA_DIST += tests/run tests/unit/unit.h tests/cli tests/bench tests/fixtures tests/fuzz tests/spark \
	tests/threads
