#include <osgViewer/ViewerEventHandlers>

#include "Handling.h"

#include <osgDB/WriteFile>

#include <atomic>
#include <mutex>

namespace osgViewer
{

/// What the handler shares with the draw threads. The pictures are taken by operations of the contexts, which run
/// after all cameras and before the swap, and may be added while a thread draws.
class ScreenCaptureHandler::Capture : public osg::Referenced
{
public:
    static Capture& of(const ScreenCaptureHandler& handler) { return static_cast<Capture&>(*handler._capture); }

    void setReceiver(CaptureOperation* receiver)
    {
        const std::lock_guard lock(_mutex);
        _receiver = receiver;
    }

    void start(ViewerBase& viewer, int frames)
    {
        stop();
        _isEndless = frames < 0;
        ViewerBase::Contexts contexts;
        if (frames != 0) viewer.getContexts(contexts);
        for (osg::GraphicsContext* context : contexts) context->add(new Series(*this, frames));
    }

    void stop()
    {
        ++_generation;
        _isEndless = false;
    }

    bool isEndless() const { return _isEndless; }

private:
    /// Takes one context's pictures, until it has enough or a stop has outdated it.
    class Series : public osg::GraphicsOperation
    {
    public:
        Series(Capture& owner, int frames)
            : osg::GraphicsOperation("ScreenCapture", true), _owner(&owner), _generation(owner._generation),
              _remaining(frames)
        {}

        using osg::GraphicsOperation::operator();
        void operator()(osg::GraphicsContext* context) override
        {
            const bool isWanted = _generation == _owner->_generation;
            if (isWanted) _owner->takePicture(*context);
            if (!isWanted || (_remaining > 0 && --_remaining == 0)) context->remove(this);
        }

    private:
        osg::ref_ptr<Capture> _owner;
        unsigned int _generation;
        int _remaining;
    };

    void takePicture(osg::GraphicsContext& context)
    {
        const osg::GraphicsContext::Traits* traits = context.getTraits();
        if (!traits) return;
        const osg::ref_ptr<osg::Image> image = new osg::Image;
        image->readPixels(0, 0, traits->width, traits->height, traits->alpha ? GL_RGBA : GL_RGB, GL_UNSIGNED_BYTE);

        const std::lock_guard lock(_mutex);
        if (const osg::ref_ptr<CaptureOperation> receiver = _receiver)
            (*receiver)(*image, context.getState()->getContextID());
    }

    std::recursive_mutex _mutex; ///< a receiver may name its successor
    osg::ref_ptr<CaptureOperation> _receiver;
    std::atomic<unsigned int> _generation = 0;
    std::atomic<bool> _isEndless = false;
};

ScreenCaptureHandler::WriteToFile::WriteToFile(const std::string& filename, const std::string& extension,
                                               SavePolicy savePolicy)
    : _filename(filename), _extension(extension), _savePolicy(savePolicy)
{}

void ScreenCaptureHandler::WriteToFile::operator()(const osg::Image& image, unsigned int contextID)
{
    std::string name = _filename + '_' + std::to_string(contextID);
    if (_savePolicy == SEQUENTIAL_NUMBER)
    {
        if (contextID >= _contextSaveCounter.size()) _contextSaveCounter.resize(contextID + 1);
        name += '_' + std::to_string(_contextSaveCounter[contextID]++);
    }
    osgDB::writeImageFile(image, name + '.' + _extension);
}

ScreenCaptureHandler::ScreenCaptureHandler(CaptureOperation* operation, int numFrames)
    : _framesToCapture(numFrames), _capture(new Capture)
{
    setCaptureOperation(operation ? operation : new WriteToFile("screen_shot", "jpg"));
}

ScreenCaptureHandler::~ScreenCaptureHandler()
{
    // Pictures that were asked for by number are still taken.
    if (Capture::of(*this).isEndless()) Capture::of(*this).stop();
}

void ScreenCaptureHandler::setCaptureOperation(CaptureOperation* operation)
{
    _operation = operation;
    Capture::of(*this).setReceiver(operation);
}

ScreenCaptureHandler::CaptureOperation* ScreenCaptureHandler::getCaptureOperation() const { return _operation.get(); }

void ScreenCaptureHandler::setFramesToCapture(int numFrames)
{
    _framesToCapture = numFrames;
    if (numFrames < 0 || !Capture::of(*this).isEndless()) return;
    Capture::of(*this).stop();
    startCapture();
}

int ScreenCaptureHandler::getFramesToCapture() const { return _framesToCapture; }

void ScreenCaptureHandler::captureNextFrame(ViewerBase& viewer) { addCallbackToViewer(viewer); }

void ScreenCaptureHandler::startCapture()
{
    _startCapture = true;
    _stopCapture = false;
}

void ScreenCaptureHandler::stopCapture()
{
    _startCapture = false;
    Capture::of(*this).stop();
}

void ScreenCaptureHandler::addCallbackToViewer(ViewerBase& viewer) { capture(viewer, _framesToCapture); }

void ScreenCaptureHandler::removeCallbackFromViewer(ViewerBase&) { Capture::of(*this).stop(); }

void ScreenCaptureHandler::capture(ViewerBase& viewer, int numFrames)
{
    Capture::of(*this).start(viewer, numFrames);
    ViewerBase::Views views;
    viewer.getViews(views);
    if (!views.empty()) views.front()->requestRedraw();
}

bool ScreenCaptureHandler::handle(const osgGA::GUIEventAdapter& event, osgGA::GUIActionAdapter& source)
{
    ViewerBase* viewer = viewerBehind(source);
    if (!viewer) return false;

    if (event.getEventType() == osgGA::GUIEventAdapter::FRAME)
    {
        if (std::exchange(_startCapture, false)) addCallbackToViewer(*viewer);
        if (std::exchange(_stopCapture, false)) removeCallbackFromViewer(*viewer);
        return false;
    }
    const bool isEndless = Capture::of(*this).isEndless();
    const bool toggles = releasesKey(event, _keyEventToggleContinuousCapture);
    if (!toggles && !releasesKey(event, _keyEventTakeScreenShot)) return false;
    if (!isEndless) capture(*viewer, toggles ? -1 : 1);
    if (isEndless && toggles) stopCapture();
    return true;
}

void ScreenCaptureHandler::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding(_keyEventTakeScreenShot, "Save a picture of the window");
    usage.addKeyboardMouseBinding(_keyEventToggleContinuousCapture, "Start or stop saving every frame");
}

} // namespace osgViewer
