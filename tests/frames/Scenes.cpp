#include "Scenes.h"

#include "Characters.h"
#include "Particles.h"

#include <osg/Geode>
#include <osg/LOD>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/ShapeDrawable>
#include <osg/Texture2D>
#include <osg/Version>
#include <osgDB/ReadFile>
#ifdef OSG_COMPOSED_VERSION
#include <osg/StateSetSwitchNode>
#endif

#include <algorithm>
#include <array>
#include <functional>
#include <random>

namespace frames
{
namespace
{
using NodePtr = osg::ref_ptr<osg::Node>;

/// A dozen small meshes, and 48 opaque and 16 transparent StateSets over six textures.
class Kit
{
public:
    Kit()
    {
        for (int i = 0; i < 12; ++i)
        {
            auto* mesh = new osg::ShapeDrawable(new osg::Box(osg::Vec3(), 1 + fraction() / 2, 1, 0.5f + fraction()));
            _meshes.emplace_back(mesh);
        }
        for (int i = 0; i < 6; ++i) _textures.push_back(makeTexture());
        for (int i = 0; i < 64; ++i) _states.push_back(makeState(_textures[i % 6].get(), i >= 48));
    }

    osg::StateSet* state(bool transparent) { return _states[transparent ? 48 + below(16) : below(48)].get(); }

    NodePtr object(osg::StateSet* stateset)
    {
        osg::ref_ptr<osg::Geode> geode = new osg::Geode;
        geode->addDrawable(_meshes[below(_meshes.size())].get());
        geode->setStateSet(stateset);
        return geode;
    }

    std::size_t below(std::size_t limit) { return _dice() % limit; }

private:
    float fraction() { return float(below(1000)) / 1000; }

    osg::ref_ptr<osg::Texture2D> makeTexture()
    {
        osg::ref_ptr<osg::Image> image = new osg::Image;
        image->allocateImage(4, 4, 1, GL_RGB, GL_UNSIGNED_BYTE);
        std::generate_n(image->data(), image->getTotalSizeInBytes(), [&] { return 128 + below(128); });
        osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
        for (const auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T})
            texture->setWrap(axis, osg::Texture::REPEAT);
        return texture;
    }

    osg::ref_ptr<osg::StateSet> makeState(osg::Texture2D* texture, bool transparent)
    {
        osg::ref_ptr<osg::StateSet> stateset = new osg::StateSet;
        auto* material = new osg::Material;
        material->setDiffuse(osg::Material::FRONT_AND_BACK,
                             {fraction(), fraction(), fraction(), transparent ? 0.5f : 1});
        stateset->setAttribute(material);
        stateset->setTextureAttributeAndModes(0, texture);
        if (!transparent) return stateset;
        stateset->setMode(GL_BLEND, osg::StateAttribute::ON);
        stateset->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        return stateset;
    }

    std::mt19937 _dice{1};
    std::vector<osg::ref_ptr<osg::Drawable>> _meshes;
    std::vector<osg::ref_ptr<osg::Texture2D>> _textures;
    std::vector<osg::ref_ptr<osg::StateSet>> _states;
};

NodePtr placed(const NodePtr& node, const osg::Matrix& matrix)
{
    osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
    transform->addChild(node.get());
    return transform;
}

/// One Group for each row.
NodePtr grid(int objects, const std::function<NodePtr()>& makeObject)
{
    const int side = gridSideFor(objects);
    osg::ref_ptr<osg::Group> rows = new osg::Group;
    for (int i = 0; i < objects; ++i)
    {
        const int row = i / side;
        if (i % side == 0) rows->addChild(new osg::Group);
        rows->getChild(row)->asGroup()->addChild(
            placed(makeObject(), osg::Matrix::translate(i % side * spacing, row * spacing, 0)).get());
    }
    return rows;
}

/// Halves the area again and again, with a transform at each step: 15 levels for 20,000 objects.
NodePtr binaryTree(int columns, int rows, Kit& kit)
{
    if (columns == 1 && rows == 1) return kit.object(kit.state(false));
    const int left = columns >= rows ? columns / 2 : 0, below = left ? 0 : rows / 2;
    osg::ref_ptr<osg::Group> pair = new osg::Group;
    pair->addChild(placed(binaryTree(left ? left : columns, left ? rows : below, kit), osg::Matrix()).get());
    pair->addChild(placed(binaryTree(columns - left, rows - below, kit),
                          osg::Matrix::translate(left * spacing, below * spacing, 0))
                       .get());
    return pair;
}

NodePtr threeLevels(Kit& kit, float fieldSize)
{
    osg::ref_ptr<osg::LOD> lod = new osg::LOD;
    const float limits[] = {0, 1.45f * fieldSize, 1.55f * fieldSize, 10 * fieldSize};
    for (int level = 0; level < 3; ++level)
        lod->addChild(kit.object(kit.state(false)).get(), limits[level], limits[level + 1]);
    return lod;
}

/// Stock has no such node, so there every camera sees the same StateSet.
NodePtr withStatePerCamera(Kit& kit)
{
    const std::array states{kit.state(false), kit.state(false), kit.state(false)};
#ifdef OSG_COMPOSED_VERSION
    osg::ref_ptr<osg::StateSetSwitchNode> node = new osg::StateSetSwitchNode(4);
    for (unsigned slot = 0; slot < 2; ++slot) node->setSlotStateSet(slot, states[slot + 1]);
#else
    osg::ref_ptr<osg::Group> node = new osg::Group;
#endif
    node->setStateSet(states[0]);
    node->addChild(kit.object(nullptr).get());
    return node;
}

NodePtr withTwoMoreCameras(const NodePtr& scene, const osg::Camera& view)
{
    osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(scene.get());
    for (unsigned slot = 0; slot < 2; ++slot)
    {
        auto* camera = new osg::Camera;
        camera->setViewport(new osg::Viewport(*view.getViewport()));
        camera->setRenderOrder(osg::Camera::PRE_RENDER);
        camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
        camera->attach(osg::Camera::COLOR_BUFFER, GL_RGBA8);
        camera->setCullMask(~3u | slot);
        camera->addChild(scene.get());
        root->addChild(camera);
    }
    return root;
}

NodePtr gridOfModels(int objects, const std::vector<std::string>& files, Kit& kit)
{
    std::vector<std::pair<NodePtr, osg::Matrix>> models;
    for (const std::string& file : files)
    {
        const NodePtr model = osgDB::readRefNodeFile(file);
        if (!model) return nullptr;
        const double scale = 1 / model->getBound().radius();
        models.emplace_back(model, osg::Matrix::translate(-model->getBound().center()) *
                                       osg::Matrix::scale(scale, scale, scale));
    }
    if (models.empty()) return nullptr;
    NodePtr scene = grid(objects, [&] {
        const auto& [model, toUnitSize] = models[kit.below(models.size())];
        return placed(model, toUnitSize);
    });
    scene->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
    return scene;
}
} // namespace

bool isAnimated(const std::string& shape) { return shape == "characters" || shape == "particles"; }

int usualObjectCount(const std::string& shape)
{
    return shape == "characters" ? 200 : shape == "particles" ? 100000 : 20000;
}

int gridSideFor(int objects) { return int(std::ceil(std::sqrt(objects))); }

osg::ref_ptr<osg::Node> makeScene(const std::string& shape, int objects, const std::vector<std::string>& modelFiles,
                                  const osg::Camera& view)
{
    Kit kit;
    const int side = gridSideFor(objects);
    if (shape == "deep") return binaryTree(side, side, kit);
    if (shape == "lod") return grid(objects, [&] { return threeLevels(kit, float(side * spacing)); });
    if (shape == "transparent") return grid(objects, [&] { return kit.object(kit.state(kit.below(5) == 0)); });
    if (shape == "cameras") return withTwoMoreCameras(grid(objects, [&] { return withStatePerCamera(kit); }), view);
    if (shape == "characters") return grid(objects, [&] { return makeCharacter(double(kit.below(628)) / 100); });
    if (shape == "particles") return makeParticles(objects);
    return shape == "models" ? gridOfModels(objects, modelFiles, kit) : nullptr;
}
} // namespace frames
