libadr_a_SOURCES += \
	%D%/kernels.c %D%/kernels.h \
	%D%/kmeans.c %D%/kmeans.h \
	%D%/layer.c %D%/layer.h \
	%D%/matrix.c %D%/matrix.h \
	%D%/sigmoid.c %D%/sigmoid.h \
	%D%/simd.h \
	%D%/threshold.c %D%/threshold.h
