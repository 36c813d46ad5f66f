#pragma once

#include <osg/Array>

#include <map>
#include <tuple>

namespace osgUtil::passes
{

/// Applies affine matrices to arrays. An array with other users is copied, once for each matrix.
class ArrayBaker
{
public:
    enum class Meaning
    {
        Points,
        Normals,
        TexCoords
    };

    static bool canBake(const osg::Array& array, Meaning meaning);

    /// Returns the array itself or its copy. The caller must hold no reference of its own to it.
    osg::Array* bake(osg::Array& array, Meaning meaning, const osg::Matrix& matrix);

private:
    /// The key holds the original, so that its last user does not take it for its own.
    std::map<std::tuple<osg::ref_ptr<osg::Array>, Meaning, osg::Matrix>, osg::ref_ptr<osg::Array>> _copies;
};

/// The factor by which the matrix scales every length, or 0 if it scales unevenly or shears.
double evenScaleOf(const osg::Matrix& matrix);

} // namespace osgUtil::passes
