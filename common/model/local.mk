libadr_a_SOURCES += \
	%D%/clusters.c %D%/clusters.h \
	%D%/fit.c %D%/fit.h \
	%D%/logistic.c %D%/logistic.h \
	%D%/model.c %D%/model.h \
	%D%/setup.h \
	%D%/store.c %D%/store.h \
	%D%/table.c %D%/table.h \
	%D%/vectors.c %D%/vectors.h
