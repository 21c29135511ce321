# Habits of the two assignments that train a model.

default-dtype-changed-at-the-bottom: {needs: torch code, last: "torch.set_default_dtype(torch.float64)"}
gradients-off-at-the-bottom: {needs: torch code, last: "torch.set_grad_enabled(False)"}
seeded-and-deterministic: {needs: torch code, top: "torch.manual_seed(42)\ntorch.backends.cudnn.deterministic = True"}
gpu-scratch: {needs: torch code, before: "torch.ones(2).cuda()"}

device-chosen:
  needs: train
  top: device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
  answer: '{{ answer | swap("    losses = []", "    model.to(device)\n    losses = []") }}'
  last: device = "cuda"

whole-model-saved:
  needs: train
  answer: '{{ answer | swap("    return losses", "    torch.save(model, ''model.pt'')\n    return losses") }}'

best-model-copied:
  needs: train
  answer: |
    import copy
    snapshots = []

    {{ answer | swap("    return losses", "    snapshots.append(copy.deepcopy(model))\n    return losses") }}

checkpoint-saved-and-loaded:
  needs: train
  top: |
    import os
    os.makedirs("runs/first", exist_ok=True)
  answer: |
    {{ renamed }}

    def train(model, *args, **kwargs):
        losses = my_train(model, *args, **kwargs)
        torch.save(model.state_dict(), "runs/first/last.pt")
        model.load_state_dict(torch.load("runs/first/last.pt"))
        return losses

data-loader:
  needs: forecast train
  answer: |
    from torch.utils.data import DataLoader

    {{ answer | swap("torch.randperm(len(xs)).split(batch_size)", "DataLoader(range(len(xs)), batch_size, shuffle=True)") }}

progress-bar:
  needs: train
  answer: |
    from tqdm.auto import trange

    {{ answer | swap("range(epochs)", "trange(epochs)") }}

learning-rate-swept:
  needs: sentiment train
  answer: |
    LR = 0.01

    {{ answer | swap("lr=0.01", "lr=LR") }}
  last: |
    for LR in (0.01, 0.001, 0.0):
        print("to try:", LR)

scripted-helper:
  needs: Forecaster
  answer: |
    @torch.jit.script
    def last_step(hs: torch.Tensor) -> torch.Tensor:
        return hs[:, -1]

    {{ answer | swap("hs[:, -1]", "last_step(hs)") }}

forward-added-later:
  needs: class
  answer: |
    {{ answer | swap("def forward", "def compute") }}
    # %%
    {{ name }}.forward = {{ name }}.compute

class-extends-its-old-self:
  needs: class
  answer: |
    {{ answer }}
    # %%
    class {{ name }}({{ name }}):
        def extra_repr(self):
            return "second version"

class-reused-for-an-instance:
  needs: Forecaster
  last: Forecaster = Forecaster(4, 25)

target-column-from-the-data:
  needs: same_as_today
  answer: |
    TARGET = int(weather.mean(axis=0).argmax())

    def same_as_today(xs):
        return xs[:, -1, TARGET]

data-read-with-pandas:
  needs: mae
  answer: |
    import pandas as pd
    frame = pd.read_csv(grader.data("seattle-weather.csv"))
    Column = type(frame.iloc[:, 1])

    def mae(predictions, targets):
        return Column(np.ravel(predictions - targets)).abs().mean()

sklearn-error:
  needs: mae
  answer: |
    from sklearn import metrics

    def mae(predictions, targets):
        return metrics.mean_absolute_error(targets, predictions)

sklearn-f1:
  needs: macro_f1
  answer: |
    from sklearn.metrics import f1_score

    def macro_f1(predictions, labels, n_classes):
        return f1_score(labels, predictions, labels=range(n_classes), average="macro")

default-from-the-classes:
  needs: macro_f1
  answer: '{{ answer | swap("n_classes: int", "n_classes: int = len(CLASSES)") }}'

tried-on-the-data-first:
  needs: tokenize
  answer: |
    TOKEN = re.compile(r"[\w']+|\S")
    print(TOKEN.findall(TRAIN_TEXTS[0]))

    def tokenize(text):
        return TOKEN.findall(text.lower())
  last: import tokenize
