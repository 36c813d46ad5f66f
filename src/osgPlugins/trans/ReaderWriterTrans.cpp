#include "osgPlugins/TransformFormat.h"

namespace osgPlugins
{
namespace
{
class ReaderWriterTrans : public TransformFormat
{
public:
    ReaderWriterTrans() : TransformFormat("trans", "Moves a model", "1.5,0,2") {}

    const char* className() const override { return "Moved models"; }

protected:
    bool configure(osg::MatrixTransform& transform, const std::vector<double>& numbers) const override
    {
        if (numbers.size() != 3) return false;
        transform.setMatrix(osg::Matrix::translate(numbers[0], numbers[1], numbers[2]));
        return true;
    }
};
} // namespace

REGISTER_OSGPLUGIN(trans, ReaderWriterTrans)
} // namespace osgPlugins
