#include <osgDB/Registry>

USE_SERIALIZER_WRAPPER(StateSet)
