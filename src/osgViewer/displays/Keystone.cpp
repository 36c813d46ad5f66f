#include <osgViewer/Keystone>

#include <osg/ValueObject>
#include <osgDB/FileUtils>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <algorithm>

namespace osgViewer
{
namespace
{

/// Where along a to c the line from b to d crosses it.
double crossingShare(const osg::Vec2d& a, const osg::Vec2d& c, const osg::Vec2d& b, const osg::Vec2d& d)
{
    const auto cross = [](const osg::Vec2d& u, const osg::Vec2d& v) { return u.x() * v.y() - u.y() * v.x(); };
    return cross(b - a, d - b) / cross(c - a, d - b);
}

/// Moves each vertex to the place on the keystone's parallelogram that its texture coordinates name.
class FollowKeystone : public osg::DrawableUpdateCallback
{
public:
    FollowKeystone(const Keystone* keystone, bool isGrid) : _keystone(keystone), _isGrid(isGrid) {}

    void update(osg::NodeVisitor*, osg::Drawable* drawable) override
    {
        osg::Geometry& geometry = *drawable->asGeometry();
        osg::Vec3 topLeft, topRight, bottomRight, bottomLeft;
        _keystone->compute3DPositions(nullptr, topLeft, topRight, bottomRight, bottomLeft);

        auto& vertices = static_cast<osg::Vec3Array&>(*geometry.getVertexArray());
        vertices.clear();
        for (const osg::Vec2& place : static_cast<const osg::Vec2Array&>(*geometry.getTexCoordArray(0)))
            vertices.push_back((bottomLeft * (1 - place.x()) + bottomRight * place.x()) * (1 - place.y()) +
                               (topLeft * (1 - place.x()) + topRight * place.x()) * place.y());
        vertices.dirty();
        geometry.dirtyBound();
        if (!_isGrid) return;
        static_cast<osg::Vec4Array&>(*geometry.getColorArray()).front() = _keystone->getGridColor();
        geometry.getColorArray()->dirty();
    }

private:
    osg::ref_ptr<const Keystone> _keystone;
    bool _isGrid;
};

class ShowWhileEditing : public osg::NodeCallback
{
public:
    explicit ShowWhileEditing(const Keystone* keystone) : _keystone(keystone) {}

    void operator()(osg::Node* node, osg::NodeVisitor* visitor) override
    {
        if (_keystone->getKeystoneEditingEnabled()) traverse(node, visitor);
    }

private:
    osg::ref_ptr<const Keystone> _keystone;
};

osg::Geode* geodeOn(const Keystone& keystone, GLenum mode, const std::vector<osg::Vec2>& places)
{
    auto* geometry = new osg::Geometry;
    geometry->setDataVariance(osg::Object::DYNAMIC);
    geometry->setVertexArray(new osg::Vec3Array);
    geometry->setTexCoordArray(0, new osg::Vec2Array(places.begin(), places.end()));
    const osg::Vec4 white(1, 1, 1, 1);
    geometry->setColorArray(new osg::Vec4Array(1, &white), osg::Array::BIND_OVERALL);
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(places.size())));

    auto* follow = new FollowKeystone(&keystone, mode == GL_LINES);
    geometry->setUpdateCallback(follow);
    follow->update(nullptr, geometry);
    auto* geode = new osg::Geode;
    geode->addDrawable(geometry);
    return geode;
}

std::string fileNameOf(const osg::Object& keystone)
{
    std::string name;
    keystone.getUserValue("filename", name);
    return name;
}

/// A file that is there and cannot be used gives a keystone with no file name, so that saving cannot overwrite it.
osg::ref_ptr<Keystone> loadKeystone(const std::string& name)
{
    osg::ref_ptr<Keystone> keystone = new Keystone;
    if (!osgDB::findDataFile(name).empty())
    {
        const osg::ref_ptr<osg::Object> object = osgDB::readRefObjectFile(name);
        const auto* stored = dynamic_cast<const Keystone*>(object.get());
        if (object && !stored)
        {
            OSG_WARN << name << " holds a " << object->className() << ", not a Keystone" << std::endl;
        }
        if (!stored) return keystone;
        *keystone = *stored;
    }
    keystone->setUserValue("filename", name);
    return keystone;
}

} // namespace

Keystone::Keystone() { reset(); }

Keystone::Keystone(const Keystone& other, const osg::CopyOp& copyop) : osg::Object(other, copyop) { *this = other; }

Keystone::~Keystone() = default;

// NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the members are plain values
Keystone& Keystone::operator=(const Keystone& other)
{
    top_left = other.top_left;
    top_right = other.top_right;
    bottom_right = other.bottom_right;
    bottom_left = other.bottom_left;
    gridColour = other.gridColour;
    keystoneEditingEnabled = other.keystoneEditingEnabled;
    return *this;
}

void Keystone::reset()
{
    top_right = {1, 1};
    top_left = {-1, 1};
    bottom_left = -top_right;
    bottom_right = -top_left;
}

void Keystone::compute3DPositions(osg::DisplaySettings* settings, osg::Vec3& tl, osg::Vec3& tr, osg::Vec3& br,
                                  osg::Vec3& bl) const
{
    // A parallelogram's diagonals halve each other, so where they cross in the picture gives the corners' depths.
    double falling = crossingShare(top_left, bottom_right, bottom_left, top_right);
    double rising = crossingShare(bottom_left, top_right, top_left, bottom_right);
    const bool isConvex = falling > 0 && falling < 1 && rising > 0 && rising < 1;
    if (!isConvex) falling = rising = 0.5;

    const osg::DisplaySettings& screen = settings ? *settings : *osg::DisplaySettings::instance();
    const auto place = [&screen](const osg::Vec2d& corner, double share) {
        const osg::Vec3d onScreen(corner.x() * screen.getScreenWidth() / 2, corner.y() * screen.getScreenHeight() / 2,
                                  -screen.getScreenDistance());
        return osg::Vec3(onScreen * (2 * share));
    };
    tl = place(top_left, 1 - falling);
    br = place(bottom_right, falling);
    bl = place(bottom_left, 1 - rising);
    tr = place(top_right, rising);
}

osg::Geode* Keystone::createKeystoneDistortionMesh()
{
    return geodeOn(*this, GL_TRIANGLE_FAN, {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
}

osg::Node* Keystone::createGrid()
{
    constexpr int cells = 6;
    std::vector<osg::Vec2> ends{{0, 0}, {1, 1}, {0, 1}, {1, 0}};
    for (int line = 0; line <= cells; ++line)
    {
        const float share = float(line) / cells;
        ends.insert(ends.end(), {{share, 0}, {share, 1}, {0, share}, {1, share}});
    }
    osg::Geode* grid = geodeOn(*this, GL_LINES, ends);
    grid->setCullCallback(new ShowWhileEditing(this));
    osg::StateSet& state = *grid->getOrCreateStateSet();
    state.setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    state.setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    state.setRenderBinDetails(1, "RenderBin");
    return grid;
}

bool Keystone::writeToFile()
{
    const std::string name = fileNameOf(*this);
    if (name.empty())
    {
        OSG_WARN << "The keystone is not saved, because it has no file; name one with --keystone" << std::endl;
        return false;
    }
    // Without its user data, since the file may be renamed.
    const osg::ref_ptr<Keystone> stored = new Keystone;
    *stored = *this;
    stored->setKeystoneEditingEnabled(false);
    return osgDB::writeObjectFile(*stored, name);
}

bool Keystone::loadKeystoneFiles(osg::DisplaySettings* settings)
{
    if (!settings) return false;
    osg::DisplaySettings::Objects& keystones = settings->getKeystones();
    for (const std::string& name : settings->getKeystoneFileNames())
        if (std::ranges::none_of(keystones, [&](const auto& known) { return known && fileNameOf(*known) == name; }))
            keystones.emplace_back(loadKeystone(name).get());
    return !settings->getKeystoneFileNames().empty();
}

} // namespace osgViewer
