// Levels of detail, and the nodes whose children may be in other files.
#include "Layouts.h"

#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osgDB/FileNameUtils>
#include <osgDB/Registry>

namespace wrappers
{

namespace
{

template<typename C> void transferFileNames(Transfer& io, C& node)
{
    osgDB::StringList names;
    for (unsigned int i = 0; i < node.getNumFileNames(); ++i) names.push_back(node.getFileName(i));
    names = transferLines(io, names);
    for (unsigned int i = 0; i < names.size(); ++i) node.setFileName(i, names[i]);
}

/// The children that have no file of their own.
template<typename C> void describeInlineChildren(TableOf<C>& table)
{
    table.custom(
        "Children", [](const C& node) { return node.getNumChildren() > 0; },
        [](Transfer& io, C& node) {
            std::vector<const osg::Node*> children;
            for (unsigned int i = 0; i < node.getNumChildren(); ++i)
                if (i >= node.getNumFileNames() || node.getFileName(i).empty()) children.push_back(node.getChild(i));
            for (unsigned int i : io.optionalBlock(children.size()))
                if (const auto child = io.child(io.at(children, i)); io.apply()) addChildRead(node, child.get());
        });
}

void transferDatabasePath(Transfer& io, osg::Object& object)
{
    auto& node = as<osg::PagedLOD>(object);
    std::string path = node.getDatabasePath();
    if (io.value(!path.empty()))
        path = io.text(path);
    else if (const auto* options = io.reading() ? io.in().getOptions() : nullptr;
             options && !options->getDatabasePathList().empty())
        path = options->getDatabasePathList().front();
    io.endLine();
    if (io.apply() && !path.empty()) node.setDatabasePath(path);
}

void transferRangeData(Transfer& io, osg::Object& object)
{
    auto& node = as<osg::PagedLOD>(object);
    transferFileNames(io, node);
    for (unsigned int i : io.keyword("PriorityList").block(node.getNumFileNames()))
    {
        const float offset = io.value(io.reading() ? 0 : node.getPriorityOffset(i));
        const float scale = io.last(io.reading() ? 0 : node.getPriorityScale(i));
        if (!io.apply()) continue;
        node.setPriorityOffset(i, offset);
        node.setPriorityScale(i, scale);
    }
}

void loadProxyFiles(osgDB::InputStream& is, osg::Object& object)
{
    auto& node = as<osg::ProxyNode>(object);
    if (node.getLoadingExternalReferenceMode() != osg::ProxyNode::LOAD_IMMEDIATELY) return;
    for (unsigned int i = node.getNumChildren(); i < node.getNumFileNames(); ++i)
    {
        const std::string name = node.getFileName(i);
        if (name.empty()) continue;
        const osg::ref_ptr<osgDB::Options> options =
            is.getOptions() ? is.getOptions()->cloneOptions() : new osgDB::Options;
        osgDB::FilePathList& paths = options->getDatabasePathList();
        const std::string folder = osgDB::getFilePath(name);
        paths.push_front(paths.empty() || paths.front().empty() ? folder : paths.front() + '/' + folder);

        osgDB::ReaderWriter::ReadResult result = osgDB::Registry::instance()->readNode(name, options.get());
        if (result.validNode())
            node.insertChild(i, result.getNode());
        else
            is.warn("the file '" + name + "' of a ProxyNode is not loaded: " + result.statusMessage());
    }
}

} // namespace

void describePagedNodes(Library& library)
{
    CLASS(LOD, "Node Group")
    {
        describeCenter(table);
        ENUM(RangeMode, "DISTANCE_FROM_EYE_POINT PIXEL_SIZE_ON_SCREEN");
        table.custom(
            "RangeList", [](const C& node) { return node.getNumRanges() > 0; },
            [](Transfer& io, C& node) {
                for (unsigned int i : io.block(node.getNumRanges()))
                {
                    const auto range = io.at(node.getRangeList(), i);
                    const float nearest = io.value(range.first);
                    const float farthest = io.last(range.second);
                    if (io.apply()) node.setRange(i, nearest, farthest);
                }
            });
    }
    CLASS(PagedLOD, "Node LOD")
    {
        table.layout("DatabasePath", nullptr, transferDatabasePath);
        VALUE(unsigned, FrameNumberOfLastTraversal);
        table.until(69);
        VALUE(unsigned, NumChildrenThatCannotBeExpired);
        VALUE(bool, DisableExternalChildrenPaging);
        table.layout(
            "RangeDataList", [](const osg::Object& o) { return as<C>(o).getNumFileNames() > 0; }, transferRangeData);
        describeInlineChildren(table);
    }
    CLASS(ProxyNode, "Node")
    {
        table.custom(
            "FileNames", [](const C& node) { return node.getNumFileNames() > 0; },
            [](Transfer& io, C& node) { transferFileNames(io, node); });
        describeInlineChildren(table);
        VALUE(std::string, DatabasePath);
        ENUM(LoadingExternalReferenceMode, "LOAD_IMMEDIATELY DEFER_LOADING_TO_DATABASE_PAGER NO_AUTOMATIC_LOADING");
        describeCenter(table);
        table.whenRead(loadProxyFiles);
    }
}

} // namespace wrappers
