osg_add_library(OpenThreads PUBLIC Threads::Threads)
