#include "osgPlugins/TransformFormat.h"

namespace osgPlugins
{
namespace
{
class ReaderWriterScale : public TransformFormat
{
public:
    ReaderWriterScale() : TransformFormat("scale", "Scales a model by one factor or three", "1,1,2.5") {}

    const char* className() const override { return "Scaled models"; }

protected:
    bool configure(osg::MatrixTransform& transform, const std::vector<double>& numbers) const override
    {
        if (numbers.size() != 1 && numbers.size() != 3) return false;
        transform.setMatrix(osg::Matrix::scale(numbers.front(), numbers[numbers.size() / 2], numbers.back()));
        transform.getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        return true;
    }
};
} // namespace

REGISTER_OSGPLUGIN(scale, ReaderWriterScale)
} // namespace osgPlugins
