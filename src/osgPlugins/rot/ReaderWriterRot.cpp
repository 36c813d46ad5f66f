#include "osgPlugins/TransformFormat.h"

namespace osgPlugins
{
namespace
{
class ReaderWriterRot : public TransformFormat
{
public:
    ReaderWriterRot() : TransformFormat("rot", "Turns a model about X, then Y, then Z, in degrees", "90,0,22.5") {}

    const char* className() const override { return "Turned models"; }

protected:
    bool configure(osg::MatrixTransform& transform, const std::vector<double>& numbers) const override
    {
        if (numbers.size() != 3) return false;
        const auto turn = [&](int i, const osg::Vec3& axis) {
            return osg::Matrix::rotate(osg::inDegrees(numbers[i]), axis);
        };
        transform.setMatrix(turn(0, osg::X_AXIS) * turn(1, osg::Y_AXIS) * turn(2, osg::Z_AXIS));
        return true;
    }
};
} // namespace

REGISTER_OSGPLUGIN(rot, ReaderWriterRot)
} // namespace osgPlugins
