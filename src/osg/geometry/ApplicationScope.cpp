#include "ApplicationScope.h"

#include "osg/pipeline/Pipeline.h"

#include <utility>

namespace osg::geometry
{
namespace
{

thread_local unsigned openApplicationScopes = 0;

/// The application may have bound a vertex array object of its own.
void rebindVertexArray(State& state)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (gl.isVAOSupported) gl.glBindVertexArray(state.getCurrentVertexArrayObject());
}

} // namespace

ApplicationScope::ApplicationScope(State& state, VertexArrayState* arrays)
    : _state(state), _outerArrays(state.getCurrentVertexArrayState())
{
    ++openApplicationScopes;
    state.prepareForApplicationCode();
    if (arrays) state.setCurrentVertexArrayState(arrays);
    state.getCurrentVertexArrayState()->bind(state);
}

ApplicationScope::~ApplicationScope()
{
    rebindVertexArray(_state);
    VertexArrayState* used = _state.getCurrentVertexArrayState();
    if (--openApplicationScopes == 0 && used == _outerArrays)
    {
        // Pointers into the application's memory must not outlive its code.
        used->lazyDisablingOfVertexAttributes();
        used->applyDisablingOfVertexAttributes(_state);
        used->unbindElementBufferObject();
    }
    used->unbindVertexBufferObject();
    _state.setCurrentVertexArrayState(_outerArrays);
    _state.finishApplicationCode();
    if (isOpen()) resume(_state);
}

bool ApplicationScope::isOpen() { return openApplicationScopes > 0; }

void ApplicationScope::resume(State& state)
{
    state.getCurrentVertexArrayState()->bind(state);
    state.getPipeline().keepApplicationCodeCurrent();
}

LibraryScope::LibraryScope(State& state) : _state(state), _suspendedScopes(std::exchange(openApplicationScopes, 0))
{
    if (_suspendedScopes == 0) return;
    rebindVertexArray(state);
    _suspendedDepth = state.getPipeline().suspendApplicationCode();
}

LibraryScope::~LibraryScope()
{
    if (_suspendedScopes == 0) return;
    openApplicationScopes = _suspendedScopes;
    _state.getPipeline().resumeApplicationCode(_suspendedDepth);
    _state.getCurrentVertexArrayState()->bind(_state);
}

} // namespace osg::geometry
