bin_PROGRAMS += bin/adrreport
bin_adrreport_SOURCES = \
	%D%/cases.c %D%/cases.h \
	%D%/checksums.c %D%/checksums.h \
	%D%/gold.c \
	%D%/listing.c \
	%D%/main.c \
	%D%/page.c \
	%D%/report.h \
	%D%/verdicts.c %D%/verdicts.h
