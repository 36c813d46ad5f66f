#include <osgUtil/PrintVisitor>

#include <string>

namespace osgUtil
{

PrintVisitor::PrintVisitor(std::ostream& out, int indent, int step)
    : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _out(out), _indent(osg::maximum(indent, 0)), _step(osg::maximum(step, 0))
{}

std::ostream& PrintVisitor::output() { return _out << std::string(_indent, ' '); }

void PrintVisitor::apply(osg::Node& node)
{
    output() << node.getCompoundClassName() << '\n';
    enter();
    traverse(node);
    leave();
}

} // namespace osgUtil
