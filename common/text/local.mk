libadr_a_SOURCES += \
	%D%/csv.c %D%/csv.h \
	%D%/header_search.c %D%/header_search.h \
	%D%/log_lines.c %D%/log_lines.h \
	%D%/masking.c %D%/masking.h \
	%D%/passages.c %D%/passages.h \
	%D%/phones.c %D%/phones.h \
	%D%/ranked_names.c %D%/ranked_names.h \
	%D%/scan.h \
	%D%/spreadsheet.c %D%/spreadsheet.h \
	%D%/tokens.c %D%/tokens.h \
	%D%/utf8.c %D%/utf8.h \
	%D%/words.c %D%/words.h

# BUILT_SOURCES serves `make all`. The rule below it serves `make bin/twtok`.
BUILT_SOURCES = common/text/english.h
$(libadr_a_OBJECTS) $(bin_adrner_OBJECTS) $(bin_adrrel_OBJECTS) $(bin_adrvec_OBJECTS): common/text/english.h
CLEANFILES += common/text/english.h
EXTRA_DIST += build-aux/english-to-c.awk conf/english.tsv

common/text/english.h: conf/english.tsv build-aux/english-to-c.awk
	$(AM_V_GEN)$(MKDIR_P) common/text && \
		$(AWK) -f '$(srcdir)/build-aux/english-to-c.awk' '$(srcdir)/conf/english.tsv' >$@.tmp && mv $@.tmp $@
