#pragma once

#include <osg/State>

namespace osg::geometry
{

/// While it lives, an application's own drawing code may run and cannot disturb the library's vertex array objects.
class ApplicationScope
{
public:
    /// With null arrays, the state's current ones are used.
    explicit ApplicationScope(State& state, VertexArrayState* arrays = nullptr);
    ~ApplicationScope();
    ApplicationScope(const ApplicationScope&) = delete;
    ApplicationScope& operator=(const ApplicationScope&) = delete;

    /// Whether the calling thread is inside one.
    static bool isOpen();
    /// Follows a draw of the library's inside a scope. Raw OpenGL calls must find neither its arrays nor its program.
    static void resume(State& state);

private:
    State& _state;
    VertexArrayState* _outerArrays;
};

/// Where an application's code has asked the library to draw leaves, suspends its ApplicationScopes while it lives.
/// The OpenGL state that the code has set still holds for the leaves, as that of an attribute of its own would.
class LibraryScope
{
public:
    explicit LibraryScope(State& state);
    ~LibraryScope();
    LibraryScope(const LibraryScope&) = delete;
    LibraryScope& operator=(const LibraryScope&) = delete;

private:
    State& _state;
    unsigned _suspendedScopes;
    int _suspendedDepth = 0;
};

} // namespace osg::geometry
