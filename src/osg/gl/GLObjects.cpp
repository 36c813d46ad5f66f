#include <osg/GLObjects>

#include <osg/ContextData>
#include <osg/Timer>

#include <mutex>

namespace osg
{

void flushDeletedGLObjects(unsigned int contextID, double currentTime, double& availableTime)
{
    if (ContextData* data = getContextData(contextID)) data->flushDeletedGLObjects(currentTime, availableTime);
}

void flushAllDeletedGLObjects(unsigned int contextID)
{
    if (ContextData* data = getContextData(contextID)) data->flushAllDeletedGLObjects();
}

void deleteAllGLObjects(unsigned int contextID)
{
    if (ContextData* data = getContextData(contextID)) data->deleteAllGLObjects();
}

void discardAllGLObjects(unsigned int contextID)
{
    if (ContextData* data = getContextData(contextID)) data->discardAllGLObjects();
}

GraphicsObject::GraphicsObject() = default;
GraphicsObject::~GraphicsObject() = default;

GraphicsObjectManager::GraphicsObjectManager(const std::string& name, unsigned int contextID)
    : _name(name), _contextID(contextID)
{}

GraphicsObjectManager::~GraphicsObjectManager() = default;

GLObjectManager::GLObjectManager(const std::string& name, unsigned int contextID)
    : GraphicsObjectManager(name, contextID)
{}

GLObjectManager::~GLObjectManager() = default;

GLuint GLObjectManager::createGLObject() { return 0; }

void GLObjectManager::scheduleGLObjectForDeletion(GLuint globj)
{
    const std::lock_guard lock(_mutex);
    _deleteGLObjectHandles.push_back(globj);
}

bool GLObjectManager::deleteNext()
{
    std::unique_lock lock(_mutex);
    if (_deleteGLObjectHandles.empty()) return false;
    const GLuint name = _deleteGLObjectHandles.front();
    _deleteGLObjectHandles.pop_front();
    lock.unlock();
    deleteGLObject(name);
    return true;
}

void GLObjectManager::flushDeletedGLObjects(double, double& availableTime)
{
    const ElapsedTime stopwatch;
    double spent = 0.0;
    while (spent < availableTime && deleteNext()) spent = stopwatch.elapsedTime();
    availableTime -= spent;
}

void GLObjectManager::flushAllDeletedGLObjects()
{
    while (deleteNext()) continue;
}

void GLObjectManager::deleteAllGLObjects() { flushAllDeletedGLObjects(); }

void GLObjectManager::discardAllGLObjects()
{
    const std::lock_guard lock(_mutex);
    _deleteGLObjectHandles.clear();
}

} // namespace osg
