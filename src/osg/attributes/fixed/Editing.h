#pragma once

#include "osg/pipeline/Pipeline.h"

namespace osg::fixed
{
/// Gives an attribute's apply function the fixed-function state. If an application has called that function itself,
/// OpenGL has the new values when it returns.
class Editing
{
public:
    explicit Editing(State& state) : _state(state) {}
    ~Editing() { _state.getPipeline().showEditsToApplicationCode(); }
    Editing(const Editing&) = delete;
    Editing& operator=(const Editing&) = delete;

    pipeline::FixedFunctionState* operator->() const { return &_state.getFixedFunctionState(); }

private:
    State& _state;
};
} // namespace osg::fixed
