bin_PROGRAMS += bin/adrreport
bin_adrreport_LDADD = $(LDADD) $(SQLITE_LIBS)
bin_adrreport_SOURCES = \
	%D%/e2b.c \
	%D%/gold.c \
	%D%/main.c \
	%D%/report.h
