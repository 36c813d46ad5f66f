#include "ArrayBaker.h"

#include "NodeKinds.h"

namespace osgUtil::passes
{
namespace
{

/// Matrices in text files have about six digits.
constexpr double scaleTolerance = 1e-5;

template<class ArrayType, class Function> void mapElements(osg::Array& array, Function function)
{
    if (ArrayType* typed = asExactly<ArrayType>(&array))
        for (auto& element : *typed) element = function(element);
}

void bakePoints(osg::Array& array, const osg::Matrix& matrix)
{
    const auto move3 = [&](const osg::Vec3d& point) { return point * matrix; };
    const auto move4 = [&](const osg::Vec4d& point) { return point * matrix; };
    mapElements<osg::Vec3Array>(array, move3);
    mapElements<osg::Vec3dArray>(array, move3);
    mapElements<osg::Vec4Array>(array, move4);
    mapElements<osg::Vec4dArray>(array, move4);
}

void bakeNormals(osg::Array& array, const osg::Matrix& matrix)
{
    const osg::Matrix inverse = osg::Matrix::inverse(matrix);
    // A mere turn leaves lengths as they are, and with them the lighting.
    const bool scales = std::abs(evenScaleOf(matrix) - 1) > scaleTolerance;
    const auto turn = [&](const osg::Vec3d& normal) {
        osg::Vec3d turned = osg::Matrix::transform3x3(inverse, normal);
        if (scales) turned.normalize();
        return turned;
    };
    mapElements<osg::Vec3Array>(array, turn);
    mapElements<osg::Vec3dArray>(array, turn);
}

void bakeTexCoords(osg::Array& array, const osg::Matrix& matrix)
{
    mapElements<osg::Vec2Array>(array, [&](const osg::Vec2& coordinates) {
        const osg::Vec3d moved = osg::Vec3d(coordinates.x(), coordinates.y(), 0) * matrix;
        return osg::Vec2(moved.x(), moved.y());
    });
}

void bakeInPlace(osg::Array& array, ArrayBaker::Meaning meaning, const osg::Matrix& matrix)
{
    switch (meaning)
    {
    case ArrayBaker::Meaning::Points: bakePoints(array, matrix); break;
    case ArrayBaker::Meaning::Normals: bakeNormals(array, matrix); break;
    case ArrayBaker::Meaning::TexCoords: bakeTexCoords(array, matrix); break;
    }
    array.dirty();
}

} // namespace

bool ArrayBaker::canBake(const osg::Array& array, Meaning meaning)
{
    if (meaning == Meaning::TexCoords) return isExactly<osg::Vec2Array>(array);
    return isExactly<osg::Vec3Array, osg::Vec3dArray>(array) ||
           (meaning == Meaning::Points && isExactly<osg::Vec4Array, osg::Vec4dArray>(array));
}

osg::Array* ArrayBaker::bake(osg::Array& array, Meaning meaning, const osg::Matrix& matrix)
{
    if (array.referenceCount() == 1)
    {
        bakeInPlace(array, meaning, matrix);
        return &array;
    }

    osg::ref_ptr<osg::Array>& copy = _copies[{&array, meaning, matrix}];
    if (!copy)
    {
        copy = osg::clone(&array);
        bakeInPlace(*copy, meaning, matrix);
    }
    return copy.get();
}

double evenScaleOf(const osg::Matrix& matrix)
{
    const auto axis = [&](int row) { return osg::Vec3d(matrix(row, 0), matrix(row, 1), matrix(row, 2)); };
    const double squared = (axis(0).length2() + axis(1).length2() + axis(2).length2()) / 3;
    for (int a = 0; a < 3; ++a)
        for (int b = a; b < 3; ++b)
            if (!(std::abs(axis(a) * axis(b) - (a == b ? squared : 0)) <= 2 * scaleTolerance * squared)) return 0;
    return std::sqrt(squared);
}

} // namespace osgUtil::passes
