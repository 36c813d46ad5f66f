#include <osgGA/CameraViewSwitchManipulator>

namespace osgGA
{
namespace
{

struct ViewCollector : osg::NodeVisitor
{
    ViewCollector() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

    void apply(osg::CameraView& view) override
    {
        views.emplace_back(&view);
        traverse(view);
    }

    CameraViewSwitchManipulator::CameraViewList views;
};

} // namespace

CameraViewSwitchManipulator::~CameraViewSwitchManipulator() = default;

void CameraViewSwitchManipulator::setNode(osg::Node* node)
{
    _node = node;
    ViewCollector collector;
    if (node) node->accept(collector);
    _cameraViews = std::move(collector.views);
    if (_currentView >= _cameraViews.size()) _currentView = 0;
}

osg::Matrixd CameraViewSwitchManipulator::getMatrix() const
{
    if (_currentView >= _cameraViews.size()) return {};
    const osg::NodePathList paths = _cameraViews[_currentView]->getParentalNodePaths();
    return paths.empty() ? osg::Matrixd() : osg::computeLocalToWorld(paths.front());
}

osg::Matrixd CameraViewSwitchManipulator::getInverseMatrix() const { return osg::Matrixd::inverse(getMatrix()); }

bool CameraViewSwitchManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool switches = ea.getEventType() == GUIEventAdapter::KEYDOWN && (ea.getKey() == '[' || ea.getKey() == ']');
    if (!switches || ea.getHandled() || _cameraViews.empty()) return false;

    const auto count = unsigned(_cameraViews.size());
    _currentView = (_currentView + (ea.getKey() == ']' ? 1 : count - 1)) % count;
    us.requestRedraw();
    return true;
}

void CameraViewSwitchManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("CameraViewSwitcher: [", "Look through the previous view");
    usage.addKeyboardMouseBinding("CameraViewSwitcher: ]", "Look through the next view");
}

} // namespace osgGA
