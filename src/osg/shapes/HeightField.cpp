#include <osg/Shape>

#include <algorithm>

namespace osg
{

HeightField::HeightField() : _heights(new FloatArray) {}

HeightField::HeightField(const HeightField& other, const CopyOp& copyop)
    : RotatableShape(other, copyop), _columns(other._columns), _rows(other._rows), _origin(other._origin),
      _dx(other._dx), _dy(other._dy), _skirtHeight(other._skirtHeight), _borderWidth(other._borderWidth),
      _heights(new FloatArray(*other._heights))
{}

HeightField::~HeightField() = default;

void HeightField::allocate(unsigned int numColumns, unsigned int numRows)
{
    _heights->resize(std::size_t(numColumns) * numRows);
    _columns = numColumns;
    _rows = numRows;
}

Vec3 HeightField::getVertex(unsigned int column, unsigned int row) const
{
    return _origin + Vec3(_dx * float(column), _dy * float(row), getHeight(column, row));
}

Vec2 HeightField::getHeightDelta(unsigned int column, unsigned int row) const
{
    // Central differences, and one-sided ones at the edges.
    const unsigned left = column - (column > 0), right = column + (column + 1 < _columns);
    const unsigned below = row - (row > 0), above = row + (row + 1 < _rows);
    return {(getHeight(right, row) - getHeight(left, row)) / float(std::max(right - left, 1u)),
            (getHeight(column, above) - getHeight(column, below)) / float(std::max(above - below, 1u))};
}

Vec3 HeightField::getNormal(unsigned int column, unsigned int row) const
{
    const Vec2 rise = getHeightDelta(column, row);
    Vec3 normal(-rise.x() / _dx, -rise.y() / _dy, 1.0f);
    normal.normalize();
    return normal;
}

} // namespace osg
