#pragma once

#include "InputBuffer.h"

#include <osg/ref_ptr>

namespace native
{

/// A decoder for .osgx. Null, with the cause in error, if the input is not well-formed.
osg::ref_ptr<osgDB::InputIterator> openXmlInput(InputBuffer& buffer, std::string& error);

} // namespace native
