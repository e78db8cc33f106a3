"""Slips that can happen in any problem, whatever it is about."""

from coursekit.language import later

from .result import Mistake

PRINTED = Mistake(
    "print-for-return",
    later("return 대신 print"),
    later(
        "값을 출력만 하고 반환하지 않았습니다. `print`는 보여 줄 뿐이니 `return`으로 돌려주세요."
    ),
)
NO_RETURN = Mistake(
    "no-return",
    later("return 누락"),
    later("함수가 아무것도 반환하지 않습니다. `return`이 있는지 확인하세요."),
)
NONE_VALUE = Mistake(
    "none-for-value",
    later("값 대신 None"),
    later(
        "답이 `None`입니다. `print(...)`나 `return`이 없는 함수의 결과를 담지 않았는지 확인하세요."
    ),
)
VALUE_FOR_FUNCTION = Mistake(
    "value-for-function",
    later("함수 대신 값"),
    later("이 문제의 답은 함수입니다. `def`로 만든 함수의 이름만, 괄호 없이 넘기세요."),
)
FUNCTION_FOR_VALUE = Mistake(
    "function-for-value",
    later("값 대신 함수"),
    later(
        "이 문제의 답은 값인데 함수가 담겨 있습니다. "
        "`.mean()`처럼 괄호를 붙여 호출했는지 확인하세요."
    ),
)
TEXT_FOR_NUMBER = Mistake(
    "text-for-number",
    later("숫자 대신 문자열"),
    later("숫자가 아니라 문자열입니다. 따옴표와 단위를 빼고 숫자만 남기세요."),
)
WRONG_PARAMETERS = Mistake(
    "wrong-parameters", later("매개변수 개수"), later("함수의 매개변수 개수가 문제와 다릅니다.")
)
ROUNDED = Mistake(
    "rounded",
    later("지나친 반올림"),
    later("거의 맞았지만 반올림으로 자릿수를 잃었습니다. 자릿수를 더 남기세요."),
)
SLIGHTLY_OFF = Mistake(
    "slightly-off",
    later("아주 조금 어긋난 값"),
    later("값이 아주 조금 어긋납니다. 계산 도중에 작은 수를 더하거나 반올림하지 않았는지 보세요."),
)
INTEGER_ARRAYS = Mistake(
    "integer-arrays",
    later("정수 배열에서만 틀림"),
    later(
        "실수 배열에서는 맞지만 정수 배열에서는 틀립니다. 정수 배열을 `statistics.mean`에 넣거나 "
        "정수 배열에 계산 결과를 써 넣으면 소수점 아래가 버려집니다. `np.mean`을 쓰거나, 먼저 "
        "`.astype(float)`로 바꾸세요."
    ),
)
CONSTANT = Mistake(
    "constant",
    later("입력과 무관한 값"),
    later("어떤 입력을 넣어도 같은 값이 나옵니다. 바깥의 변수나 숫자 대신 매개변수로 계산하세요."),
)
READY_MADE_CALL = Mistake(
    "ready-made",
    later("완성된 함수 호출"),
    later("직접 만들어 보는 문제인데 이미 완성된 함수를 불렀습니다."),
)
NOT_AN_OPTION = Mistake(
    "not-an-option", later("보기에 없는 답"), later("보기의 번호를 적어 주세요.")
)
MISSED_OPTION = Mistake(
    "missed-option", later("덜 고른 보기"), later("고른 것은 모두 맞지만, 맞는 보기가 더 있습니다.")
)
NOT_A_MODEL = Mistake(
    "not-a-model",
    later("모델이 아닌 답"),
    later(
        "이 문제의 답은 scikit-learn 모델입니다. 예측값이나 점수, 괄호 없는 클래스 이름이 아니라 "
        "`fit`을 호출한 그 모델을 담으세요."
    ),
)
