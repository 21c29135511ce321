# About 36 minutes. Put your class in class.csv, and mark into a folder that is also named quiz:
#   lstmkit grade quiz quiz/answers.csv --out marks/quiz
lstmkit quiz --roster class.csv --out quiz \
    --item lstm_steps=35 \
    --item wrong_trace=10 \
    --item hold_or_forget=15 \
    --item backward_step=25 \
    --item windows=15
