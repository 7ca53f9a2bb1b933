AM_CPPFLAGS = -D_GNU_SOURCE -DPKGDATADIR='"$(pkgdatadir)"' \
	-Icommon -I$(srcdir)/common -I$(srcdir)/filters
# Fused multiply-adds would make scores depend on the processor.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -ftree-vectorize -fno-math-errno \
	-fno-trapping-math -Wall -Wextra -Wshadow -Wconversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla $(ADR_CFLAGS)
ARFLAGS = cr
LDADD = libadr.a $(YAML_LIBS) $(UTF8PROC_LIBS) $(ZLIB_LIBS) $(ISAL_LIBS)

noinst_LIBRARIES = libadr.a
libadr_a_SOURCES =
bin_PROGRAMS =
bin_SCRIPTS =
CLEANFILES = $(bin_SCRIPTS) cases.jsonl share/adrpipe
EXTRA_DIST = README.md NEWS quickstart build-aux/check-assertions build-aux/check-floors \
	build-aux/check-portability build-aux/need-packages
SCRIPT = $(MKDIR_P) bin && sed 's/[@]VERSION@/$(VERSION)/; s|[@]PKGDATADIR@|$(pkgdatadir)|' >$@.tmp && chmod +x $@.tmp && mv $@.tmp $@

# Each folder lists its own files.
include common/base/local.mk
include common/cli/local.mk
include common/config/local.mk
include common/encoder/local.mk
include common/json/local.mk
include common/math/local.mk
include common/meanings/local.mk
include common/model/local.mk
include common/network/local.mk
include common/record/local.mk
include common/repeats/local.mk
include common/review/local.mk
include common/signal/local.mk
include common/stage/local.mk
include common/stream/local.mk
include common/tagging/local.mk
include common/terms/local.mk
include common/text/local.mk
include common/trunk/local.mk

include filters/adrablate/local.mk
include filters/adrbatch/local.mk
include filters/adrconv/local.mk
include filters/adrdict/local.mk
include filters/adreval/local.mk
include filters/adrfetch/local.mk
include filters/adrfilter/local.mk
include filters/adrner/local.mk
include filters/adrrel/local.mk
include filters/adrreport/local.mk
include filters/adrsignal/local.mk
include filters/adruniq/local.mk
include filters/adrvec/local.mk
include filters/twtok/local.mk

include conf/local.mk
include man/local.mk
include tests/local.mk

# Programs look for their data in ../share/adrpipe, in the build tree as when installed.
all-local:
	@test share/adrpipe -ef '$(srcdir)/conf' || \
		{ $(MKDIR_P) share && rm -f share/adrpipe && $(LN_S) '$(abs_srcdir)/conf' share/adrpipe; }

# bash-completion looks for a file with the command's name.
completionsdir = $(datadir)/bash-completion/completions

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completionsdir)'
	for name in $(bin_PROGRAMS) $(bin_SCRIPTS); do \
		$(INSTALL_DATA) '$(srcdir)/conf/completion.bash' '$(DESTDIR)$(completionsdir)'/$${name#bin/} || exit; \
	done

uninstall-local:
	for name in $(bin_PROGRAMS) $(bin_SCRIPTS); do rm -f '$(DESTDIR)$(completionsdir)'/$${name#bin/}; done

clean-local:
	rm -rf tiny-encoders

# The folder of openly licensed data that adrpipe-models(7) describes.
OPEN = $(abs_srcdir)/../shared
WITH_PATH = PATH='$(abs_builddir)/bin':"$$PATH"
TRAIN = $(WITH_PATH) '$(srcdir)/conf/train-models' '$(CORPORA)' '$(OPEN)' models-work

# Each model is trained on the output of those before it.
MODEL_TARGETS = model-frequencies model-vectors model-indicator model-classifiers model-pos model-crf \
	model-blstm-cocos model-coder model-meanings model-linear model-network-encoder \
	model-network-blstm model-calibrations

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

AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror
