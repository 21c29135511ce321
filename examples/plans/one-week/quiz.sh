# About 22 minutes. Put your class in class.csv, and mark into a folder that is also named quiz:
#   lstmkit grade quiz quiz/answers.csv --out marks/quiz
lstmkit quiz --roster class.csv --out quiz \
    --item lstm_steps=60 \
    --item wrong_trace=20 \
    --item hold_or_forget=20
