libadr_a_SOURCES += \
	%D%/census.c %D%/census.h \
	%D%/grouping.c %D%/grouping.h \
	%D%/key.h \
	%D%/known.c %D%/known.h \
	%D%/measures.c %D%/measures.h \
	%D%/periods.c %D%/periods.h \
	%D%/products.c %D%/products.h \
	%D%/rows.c %D%/rows.h
