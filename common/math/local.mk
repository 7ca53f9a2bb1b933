libadr_a_SOURCES += \
	%D%/floats.c %D%/floats.h \
	%D%/kernels.c %D%/kernels.h \
	%D%/kmeans.c %D%/kmeans.h \
	%D%/layer.c %D%/layer.h \
	%D%/matrix.c %D%/matrix.h \
	%D%/parameters.h \
	%D%/regression.c %D%/regression.h \
	%D%/sigmoid.c %D%/sigmoid.h \
	%D%/simd.h \
	%D%/threshold.c %D%/threshold.h
