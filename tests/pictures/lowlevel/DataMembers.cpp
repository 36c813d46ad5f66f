// The data members that real applications reach into, used as they use them.
#include "support/Canvas.h"

#include <osg/Depth>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

namespace data_members
{
using namespace osg;

using DataMembers = test::CanvasTest;
TEST_ON_ALL_PROFILES(DataMembers);

const Vec3 red(1, 0, 0), green(0, 1, 0);

struct Shifted : MatrixTransform
{
    explicit Shifted(Node* child)
    {
        addChild(child);
        _matrix.makeTranslate(2, 0, 0);
        _inverseDirty = true;
        _referenceFrame = RELATIVE_RF;
        _stateset = new StateSet;
        _stateset->setMode(GL_LIGHTING, StateAttribute::OFF);
    }
    Node* firstChild() { return _children.front().get(); }
};

struct TwoLevels : PagedLOD
{
    TwoLevels(Node* close, Node* distant)
    {
        addChild(close, 0, 1);
        addChild(distant, 1, 2);
        _rangeMode = DISTANCE_FROM_EYE_POINT;
        _rangeList = {{0, 5}, {5, 100}};
        _perRangeDataList[1]._priorityOffset = 3;
    }
};

struct Square : Geometry
{
    Square()
    {
        const ref_ptr<Geometry> model = test::makeQuad(1);
        _supportsDisplayList = _useDisplayList = _useVertexArrayObject = false;
        _supportsVertexBufferObjects = _useVertexBufferObjects = true;
        _vertexArray = model->getVertexArray();
        _normalArray = model->getNormalArray();
        _texCoordList = model->getTexCoordArrayList();
        _vertexAttribList.clear();
        _primitives = model->getPrimitiveSetList();
        setColorArray(new Vec3Array(1, &green), Array::BIND_OVERALL);
    }
    void claimBound(const BoundingBox& box)
    {
        _boundingBox = box;
        _boundingSphere = box;
        _boundingSphereComputed = true;
    }
};

TEST_P(DataMembers, NodesAndGeometryFollowWhatSubclassesWrite)
{
    auto* square = new Square;
    auto* levels = new TwoLevels(test::makeQuad(Vec4(red, 1), 1).get(), square);
    const ref_ptr<Shifted> root = new Shifted(levels);
    canvas.draw(root.get());
    EXPECT_PIXEL(canvas, 48, 32, green);
    EXPECT_PIXEL(canvas, 32, 32, test::background);
    EXPECT_EQ(root->firstChild(), levels);
    EXPECT_EQ(root->getInverseMatrix().getTrans().x(), -2);
    EXPECT_EQ(levels->getPriorityOffset(1), 3);

    square->claimBound(BoundingBox(50, 50, 0, 52, 52, 0));
    EXPECT_EQ(square->getBoundingBox().xMax(), 52);
    EXPECT_EQ(square->getBound().center().x(), 51);
}

/// Names protected members through a subclass, which lets it read them in objects of the base class.
struct StateInsides : State
{
    static bool holds(const State& state, const Depth* depth, const Texture* texture)
    {
        const ModeStack& blending = (state.*&StateInsides::_modeMap).at(GL_BLEND);
        const AttributeStack& depths = (state.*&StateInsides::_attributeMap).at({StateAttribute::DEPTH, 0});
        const ModeStack& texturing = (state.*&StateInsides::_textureModeMapList).at(1).at(GL_TEXTURE_2D);
        const AttributeStack& textures =
            (state.*&StateInsides::_textureAttributeMapList).at(1).at({StateAttribute::TEXTURE, 0});
        return blending.valid && blending.last_applied_value && blending.valueVec.back() == StateAttribute::ON &&
               depths.attributeVec.back().first == depth && depths.last_applied_attribute == depth &&
               texturing.valueVec.back() == StateAttribute::ON && textures.attributeVec.back().first == texture;
    }
};

TEST_P(DataMembers, TheStatesStacksHoldWhatWasPushed)
{
    const ref_ptr<StateSet> stateSet = new StateSet;
    const ref_ptr<Depth> depth = new Depth;
    const ref_ptr<Texture2D> texture = new Texture2D;
    stateSet->setMode(GL_BLEND, StateAttribute::ON);
    stateSet->setAttribute(depth);
    stateSet->setTextureAttributeAndModes(1, texture);
    canvas.state().pushStateSet(stateSet.get());
    canvas.state().apply();
    EXPECT_TRUE(StateInsides::holds(canvas.state(), depth.get(), texture.get()));
    canvas.state().popStateSet();
    canvas.state().apply();
}

struct InquisitiveCull : osgUtil::CullVisitor
{
    void apply(Drawable& drawable) override
    {
        CullVisitor::apply(drawable);
        EXPECT_EQ(_nodePath.back(), &drawable);
        EXPECT_EQ(_traversalMode, TRAVERSE_ACTIVE_CHILDREN);
        EXPECT_EQ(_modelviewStack.back()->getTrans(), Vec3d(2, 0, -10));
        EXPECT_EQ(_nearPlaneCandidateMap.size(), 1u);
        EXPECT_EQ(_farPlaneCandidateMap.begin()->second._drawable, &drawable);
        _computed_znear = 7;
        _computed_zfar = 30;
    }
};

TEST_P(DataMembers, ACullVisitorsDepthRangeSetsThePlanes)
{
    const ref_ptr<InquisitiveCull> cull = new InquisitiveCull;
    cull->setStateGraph(new osgUtil::StateGraph);
    cull->setRenderStage(new osgUtil::RenderStage);
    cull->setComputeNearFarMode(CullSettings::COMPUTE_NEAR_FAR_USING_PRIMITIVES);
    const ref_ptr<RefMatrix> projection = new RefMatrix(Matrix::perspective(30, 1, 1, 100));
    cull->pushViewport(canvas.camera().getViewport());
    cull->pushProjectionMatrix(projection.get());
    cull->pushModelViewMatrix(new RefMatrix(Matrix::translate(0, 0, -10)), Transform::ABSOLUTE_RF);
    const ref_ptr<Shifted> root = new Shifted(test::makeQuad().get());
    root->accept(*cull);
    cull->popModelViewMatrix();
    cull->popProjectionMatrix();

    double fieldOfView = 0, aspect = 0, nearest = 0, farthest = 0;
    projection->getPerspective(fieldOfView, aspect, nearest, farthest);
    EXPECT_NEAR(nearest, 7 * 0.98, 1e-4);
    EXPECT_NEAR(farthest, 30 * 1.02, 1e-4);
}

/// Moves every leaf left, and swaps its drawable for another.
struct MeddlingBin : osgUtil::RenderBin
{
    explicit MeddlingBin(Drawable* drawable) : replacement(drawable)
    {
        _stateset = new StateSet;
        _stateset->setMode(GL_LIGHTING, StateAttribute::OFF | StateAttribute::OVERRIDE);
    }
    Object* clone(const CopyOp&) const override { return new MeddlingBin(replacement.get()); }

    void sortImplementation() override
    {
        EXPECT_EQ(_stage, getParent());
        for (osgUtil::StateGraph* graph : _stateGraphList)
        {
            EXPECT_EQ(graph->_parent->_children.at(graph->getStateSet()), graph);
            for (const ref_ptr<osgUtil::RenderLeaf>& leaf : graph->_leaves)
            {
                EXPECT_TRUE(leaf->_parent == graph && leaf->_depth == 10 && !leaf->_dynamic && leaf->_projection);
                leaf->_modelview = new RefMatrix(Matrix::translate(-2, 0, 0) * *leaf->_modelview);
                leaf->_drawable = replacement;
                _renderLeafList.push_back(leaf.get());
            }
        }
        _stateGraphList.clear();
    }

    ref_ptr<Drawable> replacement;
};

TEST_P(DataMembers, ABinsEditsToItsLeavesAreDrawn)
{
    const ref_ptr<MeddlingBin> bin = new MeddlingBin(test::makeQuad(Vec4(green, 1), 1).get());
    osgUtil::RenderBin::addRenderBinPrototype("Meddling", bin.get());
    const ref_ptr<Geometry> quad = test::makeQuad(Vec4(red, 1), 1);
    quad->getOrCreateStateSet()->setRenderBinDetails(1, "Meddling");
    for (int frame = 0; frame < 2; ++frame)
    {
        canvas.draw(quad.get());
        EXPECT_PIXEL(canvas, 16, 32, green);
        EXPECT_PIXEL(canvas, 32, 32, test::background);
    }
    osgUtil::RenderBin::removeRenderBinPrototype(bin.get());
}

struct StageInsides : osgUtil::RenderStage
{
    static bool resolvesInto(const RenderStage& stage, const Image* image)
    {
        return (stage.*&StageInsides::_fbo)->isMultisample() && !(stage.*&StageInsides::_resolveFbo)->isMultisample() &&
               (stage.*&StageInsides::_bufferAttachmentMap).at(Camera::COLOR_BUFFER)._image == image;
    }
};

struct StageFinder : NodeCallback
{
    void operator()(Node*, NodeVisitor* visitor) override
    {
        stage = visitor->asCullVisitor()->getCurrentRenderStage();
        nested = _nestedCallback;
    }
    ref_ptr<osgUtil::RenderStage> stage;
    ref_ptr<Callback> nested;
};

struct ListedProgram : Program
{
    const ShaderList& shaders() const { return _shaderList; }
};

TEST_P(DataMembers, StagesCallbacksAndProgramsShowWhatTheyWereGiven)
{
    const ref_ptr<Image> image = new Image;
    image->allocateImage(8, 8, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    const ref_ptr<Camera> camera = new Camera;
    camera->setRenderOrder(Camera::PRE_RENDER);
    camera->setRenderTargetImplementation(Camera::FRAME_BUFFER_OBJECT);
    camera->setViewport(0, 0, 8, 8);
    camera->attach(Camera::COLOR_BUFFER, image.get(), 4, 4);
    const ref_ptr<StageFinder> finder = new StageFinder;
    finder->addNestedCallback(new Callback);
    camera->setCullCallback(finder.get());
    canvas.draw(camera.get());
    EXPECT_TRUE(StageInsides::resolvesInto(*finder->stage, image.get()));
    EXPECT_EQ(finder->nested, finder->getNestedCallback());
    camera->setCullCallback(nullptr);

    const ref_ptr<ListedProgram> program = new ListedProgram;
    program->addShader(new Shader(Shader::VERTEX));
    EXPECT_EQ(program->shaders().at(0), program->getShader(0));
}

/// Passes on another array than it is given, to the dispatcher that it replaces.
struct Recolouring : VertexArrayState::ArrayDispatch
{
    explicit Recolouring(ArrayDispatch* builtIn) : inner(builtIn) { colors->assign(4, green); }
    const char* className() const override { return "Recolouring"; }
    using ArrayDispatch::enable_and_dispatch;
    void enable_and_dispatch(State& state, const Array*) override { inner->enable_and_dispatch(state, colors.get()); }
    void disable(State& state) override
    {
        inner->disable(state);
        ++disabled;
    }

    ref_ptr<ArrayDispatch> inner;
    ref_ptr<Vec3Array> colors = new Vec3Array;
    int disabled = 0;
};

struct ArrayByArray : Drawable::DrawCallback
{
    void drawImplementation(RenderInfo& info, const Drawable* drawable) const override
    {
        State& state = *info.getState();
        VertexArrayState& arrays = *state.getCurrentVertexArrayState();
        arrays.assignAllDispatchers();
        const ref_ptr<Recolouring> recolouring = new Recolouring(arrays._colorArray.get());
        arrays._colorArray = recolouring;

        arrays.setVertexArray(state, drawable->asGeometry()->getVertexArray());
        arrays.setColorArray(state, ref_ptr<Array>(new Vec3Array(4)).get());
        state.glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
        state.disableAllVertexArrays();
        EXPECT_EQ(recolouring->disabled, 1);
        arrays._colorArray = recolouring->inner;
    }
};

TEST_P(DataMembers, AnApplicationsDispatcherTakesOverItsInput)
{
    const ref_ptr<Geometry> quad = test::makeQuad();
    quad->setDrawCallback(new ArrayByArray);
    quad->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    canvas.draw(quad.get());
    EXPECT_PIXEL(canvas, 40, 20, green);
}
} // namespace data_members
