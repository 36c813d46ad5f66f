#include <osgViewer/ViewerEventHandlers>

#include "Handling.h"
#include "osgViewer/viewer/Environment.h"

#include <osgDB/FileNameUtils>

#include <cerrno>
#include <cstring>

namespace osgViewer
{
namespace
{

std::string numberedFileName(const std::string& name, int number)
{
    return osgDB::getNameLessExtension(name) + (number < 10 ? "_0" : "_") + std::to_string(number) +
           osgDB::getFileExtensionIncludingDot(name);
}

void warnOfUnwrittenPath(const std::string& file)
{
    OSG_WARN << "Cannot write the camera path to \"" << file << "\": " << std::strerror(errno) << std::endl;
}

} // namespace

RecordCameraPathHandler::RecordCameraPathHandler(const std::string& filename, float fps) : _filename(filename)
{
    if (float given = 0; readVariable("OSG_RECORD_CAMERA_PATH_FPS", given)) fps = given;
    _interval = fps > 0 ? 1.0 / fps : 0.0;
}

bool RecordCameraPathHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    auto* view = dynamic_cast<View*>(&source);
    if (!view || !view->getCamera()) return false;
    const osg::Camera& camera = *view->getCamera();

    if (event.getEventType() == osgGA::GUIEventAdapter::FRAME && _currentlyRecording)
    {
        const osg::Timer_t now = osg::Timer::instance()->tick();
        _delta += osg::Timer::instance()->delta_s(std::exchange(_lastFrameTime, now), now);
        if (_delta >= _interval) recordPoint(camera);
    }
    else if (releasesKey(event, _keyEventToggleRecord))
    {
        _currentlyRecording ? stopRecording(camera) : startRecording(camera);
        return true;
    }
    else if (releasesKey(event, _keyEventTogglePlayback))
    {
        if (_currentlyRecording) stopRecording(camera);
        togglePlayback(*view);
        return true;
    }
    return false;
}

void RecordCameraPathHandler::startRecording(const osg::Camera& camera)
{
    _currentlyRecording = true;
    // A new one, since the last may be playing.
    _animPath = new osg::AnimationPath;
    _animStartTime = _lastFrameTime = osg::Timer::instance()->tick();
    if (!_filename.empty())
    {
        _openFileName = _autoinc < 0 ? _filename : numberedFileName(_filename, _autoinc++);
        _fout.open(_openFileName.c_str());
        if (_fout.is_open())
            OSG_NOTICE << "Recording the camera's path in " << _openFileName << std::endl;
        else
            warnOfUnwrittenPath(_openFileName);
    }
    recordPoint(camera);
}

void RecordCameraPathHandler::recordPoint(const osg::Camera& camera)
{
    const double time = _animPath->empty() ? 0.0 : osg::Timer::instance()->delta_s(_animStartTime, _lastFrameTime);
    const osg::Matrixd pose = camera.getInverseViewMatrix();
    _animPath->insert(time, {pose.getTrans(), pose.getRotate()});
    _delta = 0;
    if (!_fout.is_open()) return;

    _animPath->write(_animPath->getTimeControlPointMap().find(time), _fout);
    if (_fout.flush()) return;
    warnOfUnwrittenPath(_openFileName);
    _fout.close();
}

void RecordCameraPathHandler::stopRecording(const osg::Camera& camera)
{
    _lastFrameTime = osg::Timer::instance()->tick();
    recordPoint(camera);
    _fout.close();
    _currentlyRecording = false;
}

void RecordCameraPathHandler::togglePlayback(View& view)
{
    if (_currentlyPlaying)
        view.setCameraManipulator(std::exchange(_oldManipulator, nullptr), false);
    else if (_animPath && !_animPath->empty())
    {
        _oldManipulator = view.getCameraManipulator();
        _animPathManipulator = new osgGA::AnimationPathManipulator(_animPath.get());
        view.setCameraManipulator(_animPathManipulator);
    }
    else
    {
        OSG_NOTICE << "There is no camera path to play: record one first" << std::endl;
        return;
    }
    _currentlyPlaying = !_currentlyPlaying;
    view.requestContinuousUpdate(_currentlyPlaying);
    view.requestRedraw();
}

void RecordCameraPathHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventToggleRecord, "Start or stop recording the camera's path");
    usage.addKeyboardMouseBinding(_keyEventTogglePlayback, "Start or stop playing that path");
}

} // namespace osgViewer
