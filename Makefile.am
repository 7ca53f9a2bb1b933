AM_CPPFLAGS = -D_GNU_SOURCE -DPKGDATADIR='"$(pkgdatadir)"' \
	-I$(srcdir)/common -I$(srcdir)/filters
# Fused multiply-adds would make scores depend on the processor.
AM_CFLAGS = -std=c11 -pthread -ffp-contract=off -Wall -Wextra -Wshadow -Wconversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla $(ADR_CFLAGS)
ARFLAGS = cr
LDADD = libadr.a $(YAML_LIBS) $(UTF8PROC_LIBS) $(ZLIB_LIBS)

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
	common/config/profile.c \
	common/config/settings.c common/config/settings.h \
	common/json/reader.c common/json/reader.h \
	common/json/values.c \
	common/json/writer.c common/json/writer.h \
	common/math/kmeans.c common/math/kmeans.h \
	common/math/matrix.c common/math/matrix.h \
	common/model/model.c common/model/model.h \
	common/model/shelf.c common/model/shelf.h \
	common/model/table.c common/model/table.h \
	common/model/vectors.c common/model/vectors.h \
	common/record/corpus.c common/record/corpus.h \
	common/record/findings.c common/record/findings.h \
	common/record/marks.c \
	common/record/post.c common/record/post.h \
	common/stage/run.h \
	common/stage/stage.c common/stage/stage.h \
	common/stage/training.c \
	common/stream/chunks.c common/stream/chunks.h \
	common/stream/input.c common/stream/input.h \
	common/stream/stream.c common/stream/stream.h \
	common/stream/tally.c common/stream/tally.h \
	common/terms/frequencies.c common/terms/frequencies.h \
	common/text/tokens.c common/text/tokens.h \
	common/text/utf8.c common/text/utf8.h \
	common/text/words.c common/text/words.h

bin_PROGRAMS = bin/twtok bin/adrvec

bin_twtok_SOURCES = \
	filters/twtok/dates.c filters/twtok/dates.h \
	filters/twtok/draft.c filters/twtok/draft.h \
	filters/twtok/main.c \
	filters/twtok/twitter.c filters/twtok/twitter.h

bin_adrvec_LDADD = $(LDADD) $(BLIS_LIBS)
bin_adrvec_SOURCES = \
	filters/adrvec/import.c filters/adrvec/import.h \
	filters/adrvec/main.c \
	filters/adrvec/text.c filters/adrvec/text.h

# Programs look for their data in ../share/adrpipe, in the build tree as when installed.
all-local:
	@test -e share/adrpipe || \
		{ $(MKDIR_P) share && rm -f share/adrpipe && $(LN_S) '$(abs_srcdir)/conf' share/adrpipe; }

clean-local:
	rm -rf share
