#pragma once

#include "InputBuffer.h"

#include <osg/ref_ptr>

namespace native
{

/// A decoder for .osgb, or null if the input does not start with its magic number.
osg::ref_ptr<osgDB::InputIterator> openBinaryInput(InputBuffer& buffer);

} // namespace native
