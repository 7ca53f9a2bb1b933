libadr_a_SOURCES += \
	%D%/aggregate.c %D%/aggregate.h \
	%D%/collapse.c %D%/collapse.h \
	%D%/copy.c %D%/copy.h \
	%D%/deleted.c %D%/deleted.h \
	%D%/fingerprint.c %D%/fingerprint.h \
	%D%/groups.c %D%/groups.h \
	%D%/list.c %D%/list.h \
	%D%/spool.c %D%/spool.h \
	%D%/traces.c %D%/traces.h
