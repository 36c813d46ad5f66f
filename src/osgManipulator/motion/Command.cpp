#include <osgManipulator/Command>

#include "Placement.h"

/// What all commands do alike. A call from the class itself is what picks the overload for that class.
#define DEFINE_COMMAND(Class)                                                                                          \
    Class::Class() = default;                                                                                          \
    Class::~Class() = default;                                                                                         \
    void Class::accept(const Constraint& constraint) { constraint.constrain(*this); }                                  \
    void Class::accept(DraggerCallback& callback) { callback.receive(*this); }

namespace osgManipulator
{
namespace
{
osg::Matrix scalingAbout(const osg::Vec3d& center, const osg::Vec3d& factors)
{
    osg::Matrix scaling = osg::Matrix::scale(factors);
    scaling.setTrans(center - osg::componentMultiply(center, factors));
    return scaling;
}

/// A collapse cannot be undone.
double reciprocal(double factor) { return factor != 0 ? 1 / factor : 0; }
} // namespace

DEFINE_COMMAND(MotionCommand)
DEFINE_COMMAND(TranslateInLineCommand)
DEFINE_COMMAND(TranslateInPlaneCommand)
DEFINE_COMMAND(Scale1DCommand)
DEFINE_COMMAND(Scale2DCommand)
DEFINE_COMMAND(ScaleUniformCommand)
DEFINE_COMMAND(Rotate3DCommand)

void MotionCommand::setLocalToWorldAndWorldToLocal(const osg::Matrix& localToWorld, const osg::Matrix& worldToLocal)
{
    _worldToLocal = worldToLocal;
    _localToWorld = localToWorld;
}

TranslateInLineCommand::TranslateInLineCommand(const osg::Vec3d& start, const osg::Vec3d& end)
    : _start(start), _end(end)
{}

void TranslateInLineCommand::setLine(const osg::Vec3d& start, const osg::Vec3d& end)
{
    _start = start;
    _end = end;
}

osg::Matrix TranslateInLineCommand::getMotionMatrix() const { return osg::Matrix::translate(_translation); }

MotionCommand* TranslateInLineCommand::createCommandInverse()
{
    auto* back = new TranslateInLineCommand(*this);
    back->_translation *= -1;
    return back;
}

TranslateInPlaneCommand::TranslateInPlaneCommand(const osg::Plane& plane) : _plane(plane) {}

osg::Matrix TranslateInPlaneCommand::getMotionMatrix() const { return osg::Matrix::translate(_translation); }

MotionCommand* TranslateInPlaneCommand::createCommandInverse()
{
    auto* back = new TranslateInPlaneCommand(*this);
    back->_translation *= -1;
    return back;
}

osg::Matrix Scale1DCommand::getMotionMatrix() const { return scalingAbout({_scaleCenter, 0, 0}, {_scale, 1, 1}); }

MotionCommand* Scale1DCommand::createCommandInverse()
{
    auto* back = new Scale1DCommand(*this);
    back->_scale = reciprocal(_scale);
    return back;
}

osg::Matrix Scale2DCommand::getMotionMatrix() const
{
    return scalingAbout(inXZ(_scaleCenter), {_scale.x(), 1, _scale.y()});
}

MotionCommand* Scale2DCommand::createCommandInverse()
{
    auto* back = new Scale2DCommand(*this);
    back->_scale.set(reciprocal(_scale.x()), reciprocal(_scale.y()));
    return back;
}

osg::Matrix ScaleUniformCommand::getMotionMatrix() const
{
    return scalingAbout(_scaleCenter, {_scale, _scale, _scale});
}

MotionCommand* ScaleUniformCommand::createCommandInverse()
{
    auto* back = new ScaleUniformCommand(*this);
    back->_scale = reciprocal(_scale);
    return back;
}

osg::Matrix Rotate3DCommand::getMotionMatrix() const { return osg::Matrix(_rotation); }

MotionCommand* Rotate3DCommand::createCommandInverse()
{
    auto* back = new Rotate3DCommand(*this);
    back->_rotation = _rotation.inverse();
    return back;
}
} // namespace osgManipulator
