libadr_a_SOURCES += \
	%D%/cli.c %D%/cli.h \
	%D%/options.c %D%/options.h \
	%D%/visit.c %D%/visit.h
