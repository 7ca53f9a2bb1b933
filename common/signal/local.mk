libadr_a_SOURCES += \
	%D%/census.c %D%/census.h \
	%D%/key.h \
	%D%/known.c %D%/known.h \
	%D%/measures.c %D%/measures.h \
	%D%/periods.c %D%/periods.h
