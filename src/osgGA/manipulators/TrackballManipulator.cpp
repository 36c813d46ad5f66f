#include <osgGA/TrackballManipulator>

namespace osgGA
{

TrackballManipulator::TrackballManipulator(int flags) : OrbitManipulator(flags) { _verticalAxisFixed = false; }

TrackballManipulator::TrackballManipulator(const TrackballManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), OrbitManipulator(other, copyOp)
{}

} // namespace osgGA
