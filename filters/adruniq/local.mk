bin_PROGRAMS += bin/adruniq
bin_adruniq_LDADD = $(LDADD) $(NETTLE_LIBS)
bin_adruniq_SOURCES = \
	%D%/deleted.c %D%/deleted.h \
	%D%/fingerprint.c %D%/fingerprint.h \
	%D%/groups.c %D%/groups.h \
	%D%/list.c %D%/list.h \
	%D%/main.c \
	%D%/traces.c %D%/traces.h
