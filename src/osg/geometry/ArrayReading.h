#pragma once

#include <osg/Array>

namespace osg
{

/// One element as OpenGL would read it: missing components come from (0, 0, 0, 1), and so does an element beyond the
/// end. With normalize, integers become fractions of their range.
OSG_EXPORT Vec4f readAsVec4(const Array& array, unsigned index, bool normalize);

inline Vec4f readAsVec4(const Array* array, unsigned index, bool normalize)
{
    return readAsVec4(*array, index, normalize);
}

} // namespace osg
